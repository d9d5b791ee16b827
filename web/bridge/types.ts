// What the calls in calls.ts take and return.

/** A figure's parameters, by key. docs/figures.md lists them. */
export type Parameters = Record<string, number | string | boolean | number[][]>;

/** A whole state: settings as in a link, the text of a preset file, or one that "file.read" has read. */
export type Source = { settings: string } | { preset: string } | { file: number };

export type Rect = [x: number, y: number, width: number, height: number];

/** By the keys in src/formats/attribute_keys.json. Empty text is the same as none. */
export type Attributes = Record<string, string | undefined>;

export interface QuestionStatus {
  phase: "asking" | "revealing" | "answered";
  /** How the reader commits. With "reveal" they only press a button, and with "text" there is nothing to reveal. */
  form: "options" | "value" | "sketch" | "reveal" | "text";
  ask: string;
  options: string[];
  /** From 1, or 0. */
  correct: number;
  /** Of what is guessed, and the value so far as it would be typed. */
  label: string;
  typed: string;
  /** As in a link. `before` is there only if the question gave none, and the reader has guessed. */
  guessed: string;
  before?: string;
  /** Our own sentence on the guess. With no guess, it names the right answer. */
  verdict: string;
  right?: boolean;
  /** The author's words, which are empty until the reply is `complete`: until the figure has shown the answer. */
  why: string;
  answer: string;
  complete: boolean;
  replayable: boolean;
}

export interface GuessSlider {
  label: string;
  travel: [least: number, most: number, step: number];
  position: number;
  /** Empty until the reader has set it. */
  text: string;
}

export interface Status {
  revision: number;
  busy: boolean;
  /** The share of its work that is done, while it is busy. */
  progress: number;
  playing: boolean;
  fading: boolean;
  /** Every parameter but a reader's table, as in a link. */
  settings: string;
  /** 0 without a reader's table; otherwise a number that changes when the table does. */
  attached: number;
  canUndo: boolean;
  canRedo: boolean;
  notices: string[];
  question?: QuestionStatus;
  /** Only from "canvas.pointer". */
  cursor?: string;
  overGuess?: boolean;
}

interface Placed {
  key: string;
  label: string;
  rect: Rect;
}

export type Control = Placed & { enabled: boolean } & (
    | { widget: "button" }
    | { widget: "switch"; value: string }
    | { widget: "segments"; value: string; choices: Placed[] }
    | {
        widget: "slider";
        value: string;
        text: string;
        position: number;
        travel: [least: number, most: number, step: number];
        entry?: Rect;
      }
  );

export interface Handle {
  form: "point" | "switch" | "pen";
  /** Whether a switch is on, or a pen is down. */
  on: boolean;
  label: string;
  text: string;
  rect: Rect;
  /** Its height in the plot, from 0 to 100. */
  level: number;
}

export interface Layout {
  width: number;
  height: number;
  foldable: boolean;
  controls: Control[];
  handles: Handle[];
  guessSliders: GuessSlider[];
}

/** All that the "Numbers" panel shows. */
export interface FigureNumbers {
  formulas: [label: string, text: string][];
  readouts: [label: string, text: string][];
  /** What is drawn, in rows under a row of headings. */
  plotted: string[][];
  rowsLeftOut: number;
}

export interface Definition {
  name: string;
  title: string;
  asset: string;
  takesTable: boolean;
  /** Whether its own data is a table too, so that it always shows the table panel. */
  opensOnTable: boolean;
  presets: { key: string; title: string }[];
  parameters: { key: string; label: string; takes: string; initial: string }[];
  layers: { key: string; label: string; includes: string[]; sketchable: boolean }[];
}

export interface ReadLink {
  figures: Record<string, string>;
  section: string;
  figure: string;
  settings: string;
  attributes: Attributes;
  notices: string[];
}

/** `table` is what became of a reader's own table. It is "left out" if another figure of the lesson holds it. */
export type WrittenLink =
  { table: "none" | "inside" | "left out"; link: string; settings: string } | { table: "too large" };

export type Theme = "light" | "dark" | [paper: number, ink: number];
