import type { Call } from "../bridge/calls.ts";
import type { TableSource } from "../bridge/table-types.ts";
import type { Parameters } from "../bridge/types.ts";
import { PICTURE_WIDTH } from "../element/metrics.ts";
import { HeldFigure, inTurn } from "./held-figure.ts";

export interface DataOption {
  /** The CSV file that the link names as `data`. A page on a host fetches that by itself, from its own origin. */
  data?: TableSource | Blob;
}

export interface PictureOptions {
  /** In pixels. Below 700, panels stack. */
  width?: number;
  theme?: "light" | "dark";
  /** False leaves the font out, for a page that has it. */
  font?: boolean;
}

/** A figure with no DOM. It needs no disposing of. */
export interface LabFigure {
  readonly name: string;
  /** Every parameter. */
  readonly state: Parameters;
  /** Its numbers, at full precision. */
  readonly readouts: Record<string, number>;
  /** Resolves when the readouts are current. A bad value rejects, and changes nothing. */
  set(values: Parameters): Promise<void>;
  /** The drawing, less what the link hides or veils. */
  toSVG(options?: PictureOptions): string;
  /** The training data, with a header row. */
  toCSV(): string;
}

export interface FigureCall {
  /** The figure that a link to embed.html or to the lesson shows, fitted or trained. A fault in the link rejects. */
  figure(link: string, options?: DataOption): Promise<LabFigure>;
}

/** With their defaults filled in. The theme is the link's own. */
export function pictureOptions({ link }: HeldFigure, options: PictureOptions = {}): Required<PictureOptions> {
  const { width = PICTURE_WIDTH, theme = link.attributes.theme === "dark" ? "dark" : "light", font = true } = options;
  return { width, theme, font };
}

export function figureCall(call: Call): FigureCall {
  const open = async (link: string, options?: DataOption): Promise<LabFigure> => {
    const held = await HeldFigure.open(call, link, options?.data);
    // Kept here, so that reading them never has to open the figure again.
    let state: Parameters;
    let readouts: Record<string, number>;
    const settle = async (): Promise<void> => {
      await held.settle();
      state = call("figure.state", { id: held.id });
      readouts = call("figure.readouts", { id: held.settledId });
    };
    await settle();
    return {
      name: held.link.figure,
      get state() {
        return structuredClone(state);
      },
      get readouts() {
        return { ...readouts };
      },
      set: (values) =>
        inTurn(() => {
          call("figure.set", { id: held.id, values });
          call("figure.history", { id: held.id, action: "clear" });
          return settle();
        }),
      toSVG: (look) => call("figure.svg", { id: held.settledId, ...pictureOptions(held, look) }),
      toCSV: () => call("figure.csv", { id: held.settledId }),
    };
  };
  return { figure: (link, options) => inTurn(() => open(link, options)) };
}
