// Every call that src/api and src/platform register, as `name: [arguments, result]`. tests/api/calls.test.mjs checks
// this list against the module.
import type { HomeworkFigureCalls } from "./homework-calls.ts";
import type { Bulk } from "./numbers.ts";
import type { Choices, TableData, TableFormat, Understanding } from "./table-types.ts";
import type {
  Attributes,
  Definition,
  FigureNumbers,
  Layout,
  Parameters,
  QuestionStatus,
  ReadLink,
  Rect,
  Source,
  Status,
  Theme,
  WrittenLink,
} from "./types.ts";

type None = Record<never, never>;
/** For `stepsOf` in work.ts. */
type Job = number;
/** What is left out stays as "figure.view" last set it. */
type View = { width?: number; hidden?: string[]; unfolded?: boolean; reducedMotion?: boolean; guesses?: string[] };
type Look = { attributes: Attributes };
type PlaceInLesson = { section: string; ids: number[]; prefix?: string; prefixes?: string[] };
/** The figure's state with these choices and, if there is one, a newly read table. */
type Draft = { values: Choices | Parameters; table?: number };
type Pointer = { x?: number; y?: number; down?: boolean; touch?: boolean; swipe?: boolean; seconds: number };
/** The options of the public API go with these as the caller gave them. The module checks them. */
type Samples = { x: Bulk; y: Bulk };
type Layer<List> = { weights: List; biases: List };

/** These also take the figure's `id`, which `Model.call` adds. */
export interface FigureCalls extends HomeworkFigureCalls {
  "figure.close": [None, null];
  "figure.set": [{ values: Parameters }, Status];
  "figure.load": [Exclude<Source, { file: number }>, Status];
  "figure.history": [{ action: "undo" | "redo" | "clear" }, Status];
  "figure.gesture": [{ begun: boolean }, null];
  "figure.view": [View, Status];
  "figure.run": [{ elapsed: number; budget: number }, Status];
  "figure.cancel": [None, Status];
  "figure.input": [{ key: string; position?: number; text?: string }, Status];
  "figure.nudge": [{ index: number; right?: number; up?: number; remove?: boolean; toggle?: boolean }, Status];
  "figure.restate": [{ settings: string }, Status];

  "figure.ask": [Look, Status];
  "figure.checkQuestion": [Look, { question?: QuestionStatus; notices: string[] }];
  "figure.guessable": [None, [key: string, label: string, form: "value" | "sketch"][]];
  "figure.guess": [{ text: string } | { slider: number; position: number }, Status];
  "figure.reveal": [{ option?: number }, Status];
  "figure.revealFocus": [None, Rect];
  "figure.askAgain": [None, Status];
  "figure.solved": [None, number];

  "figure.state": [{ withTable?: boolean }, Parameters];
  "figure.readouts": [None, Record<string, number>];
  "figure.sentence": [None, string];
  "figure.numbers": [None, FigureNumbers];
  "figure.parts": [None, Record<"controls" | "readouts" | "layers", [key: string, label: string][]>];
  "figure.layout": [View, Layout];
  "figure.svg": [View & { theme: Theme; controls?: boolean; font?: boolean }, string];
  "figure.csv": [None, string];
  "figure.scripts": [None, "none" | "inside" | "beside"];
  "figure.fit": [{ form: "weights" | "python" | "r" }, string];
  "figure.pytorch": [None, string];
  "figure.heldOut": [None, ("test" | "validation")[]];
  "figure.preset": [None, string];

  "figure.describeTable": [Draft & { page?: number }, Understanding];
  "figure.lastingChoices": [Draft & { next: number; sameFile?: boolean }, Choices];
  "figure.chooseTable": [Draft, Status];
  "figure.supplyTable": [{ table: number; address?: string }, Status];

  "file.csv": [None, Job];
  "file.heldOut": [{ set: "test" | "validation" }, Job];
  "file.preset": [None, Job];
  "file.read": [{ file: number }, Job];
  "file.load": [{ file: number }, Status];

  "link.write": [{ page: string; settings?: string; data?: string } & (Look | PlaceInLesson), WrittenLink];
  "link.address": [Look & { page?: string }, string];

  "canvas.paint": [{ theme: Theme; ratio: number; focus: string; focusIndex?: number }, Layout];
  "canvas.picture": [View & { theme: Theme; ratio: number }, Layout];
  "canvas.pointer": [Pointer, Status];
  "canvas.close": [None, null];
}

interface OtherCalls {
  calls: [None, string[]];
  names: [None, string[]];
  definition: [{ name: string }, Definition];
  palette: [{ theme: Theme }, Record<string, string>];
  font: [{ bold?: boolean }, [address: number, size: number]];
  "figure.open": [{ name: string }, number];
  "figure.asset": [{ name: string; bytes: Bulk }, null];
  "link.read": [{ fragment: string; lesson?: boolean; prefixes?: string[] }, ReadLink];
  "link.lesson": [PlaceInLesson & { page?: string }, string];
  "homework.seed": [{ student: string }, number];

  "graphics.start": [None, null];
  "graphics.render": [{ width: number; height: number; theme: Theme }, null];
  "graphics.stop": [None, null];

  "job.step": [{ job: Job }, { done: boolean; progress: number; text: string }];
  "job.cancel": [{ job: Job }, null];

  "file.open": [{ size: number }, number];
  "file.append": [{ file: number; bytes: Bulk }, null];
  "file.close": [{ file: number }, null];

  openTable: [{ head: Bulk; size: number }, number];
  chooseSeparator: [{ trials: { separator: string; rows: Bulk }[] }, string];
  appendTable: [{ table: number; rows: Bulk }, null];
  finishTable: [Omit<TableFormat, "encoding"> & { table: number; separator: string; guessedEncoding?: string }, Job];
  selectTable: [
    { table: number } & Partial<Record<"target" | "columns" | "missing" | "gaps" | "positive", unknown>>,
    TableData,
  ];
  releaseTable: [{ table: number }, null];

  fit: [Samples, { intercept: number; weights: number[]; error: number; objective: number; degreesOfFreedom?: number }];
  path: [
    Samples,
    {
      lambdas: number[];
      intercepts: number[];
      weights: number[][];
      knots?: [lambda: number, feature: number, enters: number][];
    },
  ];
  crossValidate: [
    Samples,
    { lambdas: number[]; meanError: number[]; standardError: number[]; best: number; oneStandardError: number },
  ];
  /** A dropped unit arrives as NaN. */
  dropoutStep: [{ activations: Bulk; rate: number }, number[]];

  network: [Samples & { layers: Bulk }, number];
  "network.train": [{ id: number; steps: number }, number];
  "network.predict": [{ id: number; x: Bulk }, number[][]];
  "network.getParameters": [{ id: number }, Layer<number[]>[]];
  "network.setParameters": [{ id: number; layers: Layer<Bulk>[] }, null];
  "network.setStrengths": [{ id: number }, null];
  "network.dispose": [{ id: number }, null];
}

export type Calls = OtherCalls & {
  [Name in keyof FigureCalls]: [FigureCalls[Name][0] & { id: number }, FigureCalls[Name][1]];
};

/** The calls that may change a figure. */
export type ChangeName = {
  [Name in keyof FigureCalls]: FigureCalls[Name][1] extends Status ? Name : never;
}[keyof FigureCalls];

/** What follows a call's name. Arguments that are all optional may be left out. */
export type ArgumentList<Arguments> = None extends Arguments ? [args?: Arguments] : [args: Arguments];

/** Runs a registered C++ call. Pass bulk numbers through `list()` or `matrix()`; results hold plain arrays. */
export type Call = <Name extends keyof Calls>(name: Name, ...args: ArgumentList<Calls[Name][0]>) => Calls[Name][1];
