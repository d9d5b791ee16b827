import type { Theme } from "../../bridge/types.ts";
import { make, row } from "../dom.ts";
import { written, writtenBy } from "../files.ts";
import { PICTURE_WIDTH } from "../metrics.ts";
import type { Panel } from "./panel.ts";
import { Saver, type SavingFigure } from "./saver.ts";

export interface ExportFigure extends SavingFigure {
  readonly theme: Theme;
  readonly canvas: { picture(theme: Theme): Promise<Blob> };
}

export function svgOf({ model, theme }: ExportFigure): string {
  return model.call("figure.svg", { width: PICTURE_WIDTH, theme, reducedMotion: true });
}

export function exportPanel(figure: ExportFigure): Panel {
  const { model } = figure;
  const saver = new Saver(figure);
  const offer = (label: string, ending: string, type: string, content: () => BlobPart | Promise<Blob>): HTMLElement =>
    saver.button(label, ending, type, async () => {
      await model.settled();
      if (model !== figure.model) throw new Error("The figure was replaced before its file was ready");
      return content();
    });
  const offerFit = (
    label: string,
    form: "weights" | "python" | "r",
    ending: string,
    type = "text/plain",
  ): HTMLElement => offer(label, ending, type, () => model.call("figure.fit", { form }));
  const fit = row(
    "Fit",
    offerFit("Weights", "weights", "-weights.csv", "text/csv"),
    offerFit("Python", "python", ".py"),
    offerFit("R", "r", ".R"),
  );
  const offerHeldOut = (label: string, set: "test" | "validation"): HTMLElement =>
    offer(label, `-${set}.csv`, "text/csv", () => writtenBy(model, model.call("file.heldOut", { set })));
  const validation = offerHeldOut("Validation CSV", "validation");
  const pyTorch = row(
    "PyTorch",
    offer("Script", ".py", "text/plain", () => model.call("figure.pytorch")),
    offerHeldOut("Test CSV", "test"),
    validation,
  );
  const remark = make("p", { className: "remark" });
  const element = make(
    "div",
    { className: "panel" },
    row(
      "Picture",
      offer("SVG", ".svg", "image/svg+xml", () => svgOf(figure)),
      offer("PNG", ".png", "image/png", () => figure.canvas.picture(figure.theme)),
    ),
    row(
      "Data",
      offer("CSV", ".csv", "text/csv", () => written(model, "csv")),
    ),
    fit,
    pyTorch,
    remark,
    saver.advice,
  );
  return {
    element,
    refresh() {
      saver.refresh();
      const data = model.call("figure.scripts");
      fit.hidden = data === "none";
      const heldOut = model.call("figure.heldOut");
      pyTorch.hidden = heldOut.length === 0;
      validation.hidden = !heldOut.includes("validation");
      remark.textContent =
        data === "beside"
          ? `The data is too large for a script, so they read ${model.name}.csv. Save the CSV too.`
          : pyTorch.hidden
            ? ""
            : "The script reads the CSV files, so save each of them beside it.";
    },
  };
}
