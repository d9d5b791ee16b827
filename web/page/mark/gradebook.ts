// A course site's export, or pasted links, as rows of cells; and the same file again with a column of marks.
import Papa from "papaparse";
import { findBeyondAscii, guessEncoding, openDecoder } from "../../bridge/table-rows.ts";
import { runInSlices, type Work } from "../../bridge/work.ts";
import { fragmentOf, linksIn } from "./links-in-text.ts";

export const MOST_BYTES = 20e6;
const SEPARATORS = [",", ";", "\t", "|"];
/** The separator is chosen on this many rows. */
const TRIAL_ROWS = 60;
/** What a spreadsheet would run. A number is not that, and nor is the dash that stands for an empty cell. */
const FORMULA = /^(?![-+]?[\d.,]*$)\s*[=+\-@]/;
/** A line end, unless it is inside a quoted cell. */
const LINE_END = /((?:^|[,;\t|])"[^"]*(?:""[^"]*)*")|\r\n?/gm;

/** One student's row. */
export interface Entry {
  /** Counted from 0. */
  row: number;
  /** Their name, as far as the row tells it. */
  who: string;
  cells: string[];
  /** Empty if they handed in none. */
  link: string;
  /** How many other links stand beside it. */
  others: number;
}

export interface Gradebook {
  rows: string[][];
  /** The row of headings, or -1. */
  header: number;
  entries: Entry[];
  separator: string;
  newline: string;
  byteOrderMark: boolean;
}

const filled = (cells: string[]): number => cells.filter((cell) => cell.trim()).length;
const hasLink = (cell: string): boolean => linksIn(cell).length > 0;

function decode(bytes: Uint8Array): string {
  const search = findBeyondAscii(bytes);
  let step = search.next();
  while (!step.done) step = search.next();
  return openDecoder(guessEncoding(bytes, step.value)).decode(bytes);
}

function split(text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
}

/**
 * How many cells this separator parts cleanly. Links hold commas and semicolons of their own, so a row counts only if
 * no cell is the tail of one, and if a neighbour is as long.
 */
function rating(text: string, separator: string): number {
  const { data, errors } = split(text, separator, TRIAL_ROWS);
  const rows = data.filter(filled);
  const isTail = (cell: string): boolean => /^[^\s#?]*&\w+=/.test(cell) && !hasLink(cell);
  const clean = rows.filter(
    (cells, index) =>
      !cells.some(isTail) &&
      (rows.length === 1 || [rows[index - 1], rows[index + 1]].some((other) => other?.length === cells.length)),
  );
  // A bare list of links is no table, whatever they hold.
  const isList = rows.every(([first = ""]) => hasLink(first));
  if (isList && separator !== "\t" && !rows.every(([first = ""]) => first.endsWith("&end=1"))) return 0;
  return 2 * clean.length <= rows.length
    ? 0
    : clean.reduce((sum, { length }) => sum + length - 1, 0) / (1 + errors.length);
}

function rowsOf(text: string): { rows: string[][]; separator: string } {
  const ratings = SEPARATORS.map((separator) => rating(text, separator));
  const best = Math.max(...ratings);
  const separator = SEPARATORS[ratings.indexOf(best)] as string;
  const { data, errors } = split(text, best > 0 ? separator : "\t");
  const [error] = errors;
  if (!error) return { rows: data, separator };
  // Pasted lines may hold any quotation marks. In a table, a stray one would swallow the students after it.
  if (best === 0) return { rows: text.split("\n").map((line) => [line]), separator };
  throw new Error(
    `Row ${(error.row ?? 0) + 1} has a cell that starts with a quotation mark that does not end it. Remove the mark, or export the file again.`,
  );
}

/** Those of the links that are for the task's figure; or all, if none is. */
function preferred(links: string[], figure: string): string[] {
  const named = links.filter((link) => link.includes(`figure=${figure}`) || link.includes(`${figure}.`));
  return named.length > 0 ? named : links;
}

/** The column that holds the most different links to the task's figure. */
function answerColumn(links: string[][][], figure: string): number {
  const all = new Set(preferred(links.flat(2), figure));
  const columns: Set<string>[] = [];
  for (const cells of links) {
    for (const [column, found] of cells.entries()) {
      const different = (columns[column] ??= new Set());
      for (const link of found) if (all.has(link)) different.add(link);
    }
  }
  const sizes = columns.map(({ size }) => size);
  return sizes.lastIndexOf(Math.max(...sizes));
}

function nameIn(cells: string[], headings: string[]): string {
  const words = cells.map((cell) => (hasLink(cell) ? "" : cell.trim()));
  const under = (heading: RegExp): string[] =>
    words.filter((word, column) => word && heading.test(headings[column] ?? ""));
  const names = [
    under(/name|^student$|\bnom\b|nombre/i),
    under(/mail|user|\bid\b/i).slice(0, 1),
    words.filter(Boolean).slice(0, 1),
  ];
  return (
    names
      .find(({ length }) => length > 0)
      ?.slice(0, 2)
      .join(" ") ?? ""
  );
}

/** Throws an Error that names the cause if it is not text, or holds no link. */
export async function readGradebook(
  source: Uint8Array | string,
  task: { link: string; figure: string },
  signal?: AbortSignal,
): Promise<Gradebook> {
  const raw = typeof source === "string" ? source : decode(source);
  if (raw.includes("\0")) {
    throw new Error("This file is not text. If it is a workbook or a zip archive, export the answers as CSV instead.");
  }
  const text = raw.replace(LINE_END, (_, quoted?: string) => quoted ?? "\n").replace(/\n$/, "");
  const { rows, separator } = rowsOf(text);
  const links: string[][][] = [];
  function* search(): Work {
    for (const cells of rows) yield links.push(cells.map(linksIn)) / rows.length;
  }
  await runInSlices(search(), { signal });
  if (links.flat(2).length === 0) {
    throw new Error("There is no link to a figure here. Export the students’ answers, and not only their grades.");
  }

  // A quiz repeats its question, with the task's own link, in a heading or in every row.
  const answers = links.map((cells) =>
    cells.map((found) => found.filter((link) => fragmentOf(link) !== fragmentOf(task.link))),
  );
  const column = answerColumn(answers.flat(2).length > 0 ? answers : links, task.figure);
  const firstAnswer = answers.findIndex((cells) => cells[column]?.length);
  const sizes = rows
    .slice(0, firstAnswer < 0 ? undefined : firstAnswer)
    .map((cells) =>
      cells[column] === undefined || cells[column].trim() === linksIn(cells[column])[0] ? 0 : filled(cells),
    );
  const most = sizes.reduce((a, b) => Math.max(a, b), 0);
  const header = most > 0 ? sizes.indexOf(most) : -1;

  const entries = rows.flatMap((cells, row): Entry[] => {
    if (row <= header || filled(cells) === 0) return [];
    const places = [answers[row]?.[column], links[row]?.[column], answers[row]?.flat()];
    const found = preferred(places.find((place) => place?.length) ?? [], task.figure);
    const who = nameIn(cells, rows[header] ?? []);
    return [{ row, who, cells, link: found.at(-1) ?? "", others: Math.max(0, found.length - 1) }];
  });
  // Without the mark, Excel misreads UTF-8; but a file that had none may go back to a site that expects none.
  const byteOrderMark = typeof source === "string" || new TextEncoder().encode(raw).length !== source.length;
  return { rows, header, entries, separator, newline: raw.includes("\r\n") ? "\r\n" : "\n", byteOrderMark };
}

/** The file again, with these columns added. `added` has a row of cells for each entry. */
export function writeGradebook(book: Gradebook, headings: string[], added: string[][]): string {
  const rows = [...book.rows];
  const table = [book.header, ...book.entries.map(({ row }) => row)];
  const width = table.reduce((most, row) => Math.max(most, rows[row]?.length ?? 0), 0);
  const extended = (cells: string[], more: string[]): string[] => [
    ...cells,
    ...Array<string>(width - cells.length).fill(""),
    ...more,
  ];
  book.entries.forEach(({ row, cells }, index) => (rows[row] = extended(cells, added[index] ?? [])));
  if (book.header < 0) rows.unshift(extended([], headings));
  else rows[book.header] = extended(rows[book.header] as string[], headings);
  const text = Papa.unparse(rows, {
    delimiter: book.separator,
    newline: book.newline,
    escapeFormulae: FORMULA,
    // Some spreadsheets split at any of these, and what followed could then start a formula.
    quotes: (cell: string) => /[,;\t]/.test(cell),
  });
  return `${book.byteOrderMark ? "\ufeff" : ""}${text}${book.newline}`;
}
