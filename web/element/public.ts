import type { load } from "../api/lab.ts";
import type { Parameters } from "../bridge/types.ts";

/** How far the reader has got with a figure's question. */
export interface QuestionProgress {
  phase: "asking" | "revealing" | "answered";
  /** As the attribute `guessed` takes it. Empty until the reader has committed. */
  guessed: string;
  /** Undefined until it is known, and where no answer is the right one. */
  right: boolean | undefined;
  /** The attribute `answer` with its numbers filled in, once the figure has shown it. */
  answer: string;
}

/** `<reglab-figure>`. It fires `change` after a parameter changes, and `question` when its question moves on. */
export interface FigureElement extends HTMLElement {
  /** Reading this starts the figure, on screen or not. It resolves when the readouts are current. */
  readonly ready: Promise<void>;
  /** Every parameter. Empty until the figure has started. */
  readonly state: Parameters;
  /** The numbers shown, at full precision. Empty until the figure has started. */
  readonly readouts: Record<string, number>;
  /** Undefined if it asks none, or has not started. */
  readonly question: QuestionProgress | undefined;
  /** Resolves as soon as the readouts are current. A bad value rejects, and changes nothing. `data` may be the file itself. */
  set(values: Record<string, Parameters[string] | Blob>): Promise<void>;
  /** An address that reproduces this state. Throws if the figure holds a table too large for a link. */
  link(): string;
  /** The drawing, for slides. */
  toSVG(): string;
  /** The training data, with a header row. */
  toCSV(): string;
}

declare global {
  /** Defined in a page by `<script src="reglab.js">`. */
  const Reglab: { load: typeof load };
  interface HTMLElementTagNameMap {
    "reglab-figure": FigureElement;
  }
}
