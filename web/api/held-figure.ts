// A figure in the lab's module, opened from a link, with no page.
import type { Call } from "../bridge/calls.ts";
import { list } from "../bridge/numbers.ts";
import { unpack } from "../bridge/module.ts";
import { awaitedFile, supplyFile } from "../bridge/table-file.ts";
import type { TableSource } from "../bridge/table-types.ts";
import type { Source, Status } from "../bridge/types.ts";
import { runAtOnce, runInSlices, SLICE_MILLISECONDS, type Work } from "../bridge/work.ts";
import type { Attributes } from "../element/attributes.ts";
import { fetchAsset } from "../element/engine.ts";
import { hiddenKeys } from "../element/metrics.ts";
import { addressOf, fetchFile } from "../element/table/fetch-file.ts";

/** Garbage collection comes too late to free the module's memory, so only the figures last used stay open in it. */
const MOST_OPEN = 8;
/** The figure behind each prefix that the lesson gives to a second appearance. A test checks it against the page. */
const APPEARANCES = new Map([
  ["tide", "overfitting"],
  ["self-test", "overfitting"],
]);
const open = new Set<HeldFigure>();
const assets = new Set<string>();
let turn: Promise<unknown> = Promise.resolve();

/** Runs `work` after all that came before it, so that a thousand figures asked for at once do not close each other. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = turn.then(work);
  turn = result.catch(() => undefined);
  return result;
}

/** What a link says about one figure. */
export interface FigureLink {
  figure: string;
  settings: string;
  attributes: Attributes;
}

/** Reads a link to embed.html or to the lesson. Of the lesson's figures it takes `wanted`, or else the one it lands on. */
export function readLink(call: Call, link: unknown, wanted?: string): FigureLink & { notices: string[] } {
  if (typeof link !== "string") throw new Error("A link must be text");
  const fragment = link.slice(link.indexOf("#") + 1).trim();
  const embed = call("link.read", { fragment });
  if (embed.figure) return embed;
  const { figures, section, notices } = call("link.read", {
    fragment,
    lesson: true,
    prefixes: [...APPEARANCES.keys()],
  });
  const named = Object.keys(figures);
  const landing = section.replace(/^figure-/, "");
  const figureOf = (prefix: string): string => APPEARANCES.get(prefix) ?? prefix;
  const prefixes = [landing, ...named].filter((prefix) => call("names").includes(figureOf(prefix)));
  const prefix = prefixes.find((each) => figureOf(each) === wanted) ?? prefixes[0];
  if (!prefix) throw new Error((/[&=]/.test(fragment) && embed.notices[0]) || "This link names no figure");
  return { figure: figureOf(prefix), settings: figures[prefix] ?? "", attributes: {}, notices };
}

export function refuseNotices({ notices }: { notices: string[] }): void {
  if (notices.length > 0) throw new Error(notices.join(" "));
}

/** In Node, an asset is read from beside reglab.js. */
async function packedAsset(name: string): Promise<string> {
  if (typeof document !== "undefined") return fetchAsset(name);
  const script = process.getBuiltinModule("node:fs").readFileSync(`${__dirname}/reglab-${name}.js`, "utf8");
  return script.split('"')[1] as string;
}

/** A page on a host may fetch the file that a link names, if that is on its own site. */
function fetchData(file: string, link: string): Promise<Blob> {
  if (!globalThis.location?.protocol.startsWith("http")) {
    throw new Error(
      `This link uses the table “${file}”, which cannot be fetched from here. Supply that file as its data`,
    );
  }
  const page = new URL(link.includes("#") ? link : "", document.baseURI);
  return fetchFile(addressOf(new URL(file, page).href), new AbortController().signal);
}

export class HeldFigure {
  readonly link: FigureLink;
  readonly #call: Call;
  #id = 0;
  /** What to open it with. */
  #source: Exclude<Source, { file: number }>;

  private constructor(call: Call, link: FigureLink) {
    this.#call = call;
    this.link = link;
    this.#source = { settings: link.settings };
  }

  /** Rejects with every notice that a page would show. */
  static async open(call: Call, address: unknown, data: TableSource | Blob | undefined): Promise<HeldFigure> {
    const link = readLink(call, address);
    refuseNotices(link);
    const { asset } = call("definition", { name: link.figure });
    if (asset && !assets.has(asset)) {
      const bytes = new Uint8Array(await unpack(await packedAsset(asset)).arrayBuffer());
      call("figure.asset", { name: asset, bytes: list(asset, bytes, Uint8Array) });
      assets.add(asset);
    }
    const figure = new HeldFigure(call, link);
    const status = figure.#open();
    refuseNotices(status);
    const file = awaitedFile(status);
    if (file) refuseNotices(await supplyFile(call, figure.id, data ?? (await fetchData(file, String(address)))));
    refuseNotices(call("homework.take", { id: figure.id, attributes: link.attributes }));
    await figure.settle();
    figure.#present().forEach(refuseNotices);
    return figure;
  }

  /** For a call that is made at once. Another figure may close this one before the next. */
  get id(): number {
    if (open.delete(this)) {
      open.add(this);
    } else {
      this.#open();
      this.#present();
    }
    return this.#id;
  }

  /** The same, once its work is done. */
  get settledId(): number {
    runAtOnce(this.work());
    return this.id;
  }

  *work(): Work {
    const budget = SLICE_MILLISECONDS / 1000;
    for (;;) {
      const { busy, progress } = this.#call("figure.run", { id: this.id, elapsed: 0, budget });
      if (!busy) return;
      yield progress;
    }
  }

  settle(): Promise<void> {
    return runInSlices(this.work());
  }

  #open(): Status {
    const call = this.#call;
    const [oldest] = open;
    if (oldest && open.size >= MOST_OPEN) oldest.#close();
    const id = (this.#id = call("figure.open", { name: this.link.figure }));
    open.add(this);
    const { notices } = call("figure.load", { id, ...this.#source });
    return { ...call("figure.view", { id, reducedMotion: true }), notices };
  }

  /** Hides what the link hides, and asks its question. These may name readouts, so its work must be done. */
  #present(): Status[] {
    const { attributes } = this.link;
    return [
      this.#call("figure.view", { id: this.settledId, hidden: hiddenKeys(attributes.hide ?? "") }),
      this.#call("figure.ask", { id: this.id, attributes }),
    ];
  }

  #close(): void {
    open.delete(this);
    this.#source = { preset: this.#call("figure.preset", { id: this.#id }) };
    this.#call("figure.close", { id: this.#id });
  }
}
