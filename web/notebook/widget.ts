// The page's half of the Python package, for anywidget. python/reglab/widget.py has the other, and explains the traits.
import type { Parameters } from "../bridge/types.ts";
import { make, messageOf } from "../element/dom.ts";
import type { FigureElement } from "../element/public.ts";

interface Report {
  /** Rises with each one, since they may arrive out of order. */
  at: number;
  done: number;
  busy: boolean;
  state?: Parameters;
  readouts?: Record<string, number>;
  errors: [request: number, message: string][];
}

interface Traits {
  attributes: Record<string, string>;
  csv: string;
  assets: Record<string, string>;
  requests: { number: number; values: Parameters }[];
  report: Partial<Report>;
  table: string | null;
}

interface WidgetModel {
  get<Key extends keyof Traits>(key: Key): Traits[Key];
  send(message: Report | Pick<Traits, "table">): void;
  on(event: string, listener: () => void): void;
}

/** A drag or a run changes the figure at every frame, which is oftener than the kernel needs to hear. */
const REPORT_MILLISECONDS = 100;

/** One for each widget. Its figure works whether or not the notebook shows it, since Python may be waiting. */
class NotebookFigure {
  readonly #model: WidgetModel;
  readonly #figure: FigureElement;
  readonly #refusal = make("p", { role: "alert", hidden: true });
  /** The attribute keeps JupyterLab's own keys, such as its arrows and Undo, from acting within the figure. */
  readonly element = make("div", { "data-lm-suppress-shortcuts": "true" });
  #report: Report;
  #table: Traits["table"];
  #queue = Promise.resolve();
  #pending = 0;

  constructor(model: WidgetModel) {
    this.#model = model;
    this.#report = { at: 0, done: 0, busy: false, errors: [], ...model.get("report") };
    this.#table = model.get("table");
    for (const [name, textContent] of Object.entries(model.get("assets"))) {
      if (document.querySelector(`script[data-reglab-asset="${name}"]`)) continue;
      document.head.append(make("script", { type: "text/plain", "data-reglab-asset": name, textContent }));
    }
    this.#figure = document.createElement("reglab-figure");
    const theme = document.body.dataset.jpThemeLight === "false" ? "dark" : "light";
    for (const pair of Object.entries({ theme, ...model.get("attributes") })) this.#figure.setAttribute(...pair);
    const csv = model.get("csv");
    if (csv) this.#figure.setAttribute("data", URL.createObjectURL(new Blob([csv])));
    this.element.append(this.#figure, this.#refusal);

    this.#enqueue(() => this.#restore());
    this.#enqueue(() => this.#applyRequests());
    model.on("change:requests", () => this.#enqueue(() => this.#applyRequests()));
    model.on("msg:custom", () => this.#send({}));
    this.#figure.addEventListener("change", () => {
      if (this.#pending === 0) this.#enqueue(() => new Promise((done) => setTimeout(done, REPORT_MILLISECONDS)));
    });
  }

  /** Does one thing at a time, and reports when nothing is left. */
  #enqueue(step: () => Promise<void>): void {
    if (this.#pending++ === 0) this.#send({ busy: true });
    this.#queue = this.#queue
      .then(step)
      .then(() => this.#figure.ready)
      .catch((error) => this.#refuse(error))
      .then(() => {
        if (--this.#pending > 0) return;
        const { table, data, ...state } = this.#figure.state;
        // With `data` the table is Python's own.
        const own = data ? null : ((table as string | undefined) ?? null);
        if (own !== this.#table) this.#model.send({ table: own });
        this.#table = own;
        this.#send({ busy: false, state, readouts: this.#figure.readouts });
      });
  }

  /** Waits for Python's table and then, if the page has been reloaded, brings back what the reader had made of it. */
  async #restore(): Promise<void> {
    const [data, table, { state }] = [this.#figure.getAttribute("data"), this.#table, this.#report];
    await this.#figure.ready;
    // A table that cannot be read only gets a notice. This asks for it again, to have the error for Python.
    if (data && !this.#figure.state.table) await this.#figure.set({ data });
    if (state) await this.#figure.set(table === null ? state : { ...state, table });
  }

  async #applyRequests(): Promise<void> {
    for (const { number, values } of this.#model.get("requests")) {
      if (number <= this.#report.done) continue;
      this.#report.done = number;
      this.#refusal.hidden = true;
      await this.#figure.set(values).catch((error) => this.#refuse(error));
    }
  }

  #refuse(error: unknown): void {
    Object.assign(this.#refusal, { textContent: messageOf(error), hidden: false });
    this.#report.errors = [...this.#report.errors, [this.#report.done, messageOf(error)]];
  }

  #send(news: Partial<Report>): void {
    this.#report = { ...this.#report, ...news, at: this.#report.at + 1 };
    this.#model.send({ ...this.#report });
  }
}

export default function widget(): object {
  let figure: NotebookFigure;
  return {
    initialize: ({ model }: { model: WidgetModel }): void => void (figure = new NotebookFigure(model)),
    // There is one figure, so a second view of it takes it from the first.
    render: ({ el }: { el: HTMLElement }): void => el.append(figure.element),
  };
}
