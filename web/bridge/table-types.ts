// What goes into the reading of a table, and what comes out.

/** Those that are found without being given, by name. Of two that split a file equally well, the first wins. */
export const SEPARATORS = { Comma: ",", Semicolon: ";", Tab: "\t", Bar: "|", Space: " " };

/** A file's bytes, or its text. */
export type TableSource = ArrayBufferView | ArrayBuffer | string;

/** How a file is written. Each is worked out unless it is given. */
export interface TableFormat {
  /** The character between cells. Commas, semicolons, tabs, bars and spaces are found without it. */
  separator?: string;
  /** The decimal mark of a column that could have either, such as one that holds only 1.234 and 980. */
  decimal?: "." | ",";
  /** Whether the table's first row holds the names of its columns. */
  header?: boolean;
  /** A name that TextDecoder knows, such as "windows-1252". */
  encoding?: string;
}

/** A regression problem, with a row for each of the file's rows that was kept. */
export interface TableData {
  x: number[][];
  y: number[];
  /** The name of each column of `x`. An indicator column is named "column=category". */
  features: string[];
  /** The name of `y`. */
  target: string;
  /** For a target of words, or with `positive`: what a `y` of 0 stands for, and then what 1 does. */
  classes?: [string, string];
  /** A sentence on each thing that was left out, encoded or assumed. Like the names, these quote the file. */
  notes: string[];
}

export interface Column {
  name: string;
  kind: string;
  /** Whether it can be a feature. */
  usable: boolean;
  cells: string[];
}

/** What was made of a table, for the table panel. */
export interface Understanding {
  /** Those of one page, counted from 0. */
  columns: Column[];
  page: number;
  pageSize: number;
  /** For each of the table's columns, "1" if it is a feature, or would be but for being the target, and "0" if not. */
  chosen: string;
  target: number;
  targetName: string;
  /** The names of all that could be the target. */
  targets: string[];
  /** The target's classes, if it has few enough. `positive` is the one that is predicted, or "" for its value. */
  classes: string[];
  positive: string;
  /** Whether the target's value can be predicted. */
  numeric: boolean;
  /** For a figure of one feature: its name. It can be any of `targets`. */
  feature?: string;
  /** Stray words and repeated outliers, which may stand for no value. */
  suspects: string[];
  /** Both 0 if the choice cannot be fitted. */
  rows: number;
  features: number;
  gaps: "drop" | "fill";
  /** How many rows each of those would keep. */
  completeRows: number;
  rowsWithTarget: number;
  missing: string[];
  notes: string[];
}

/** As the figure's parameters hold them. */
export const CHOICES = ["target", "family", "positive", "feature", "columns", "missing", "gaps"] as const;
export type Choices = Partial<Record<(typeof CHOICES)[number], string>>;
