// The list of marks on mark.html. All that a student wrote goes in as text.
import type { ReviewedLink } from "../../api/homework.ts";
import { make } from "../../element/dom.ts";
import type { Entry } from "./gradebook.ts";
import { fragmentOf } from "./links-in-text.ts";

const OUTCOMES = { passed: "Passed", failed: "Not passed", unreadable: "Unreadable" };
const LONGEST_NAME = 80;

export interface Result {
  entry: Entry;
  outcome: keyof typeof OUTCOMES;
  student: string;
  reason: string;
  answer: string;
  /** A sentence that names the rows which it repeats, if any. */
  duplicate: string;
  /** Other things to look into. They change no mark. */
  remarks: string[];
}

export const FILTERS: Record<string, (result: Result) => boolean> = {
  All: () => true,
  ...Object.fromEntries(
    Object.entries(OUTCOMES).map(([key, name]) => [name, ({ outcome }: Result) => outcome === key]),
  ),
  Duplicates: ({ duplicate }) => duplicate !== "",
};

const plain = (text: string): string => text.replace(/\s/g, "").toLowerCase();

function duplicateSentence(rows: number[], { student }: ReviewedLink): string {
  const [first, ...more] = rows.map((row) => row + 1);
  if (first === undefined) return "";
  if (more.length === 0) return student ? `Row ${first} has the same ID.` : `Row ${first} has the same answer.`;
  return student
    ? `Row ${first} and ${more.length} more have the same ID.`
    : `Row ${first} and ${more.length} more have the same answer.`;
}

/** `marks` has one for each entry that holds a link. */
export function resultsOf(entries: Entry[], marks: ReviewedLink[]): Result[] {
  const marked = entries
    .filter(({ link }) => link)
    .map((entry, index) => ({ entry, ...(marks[index] as ReviewedLink) }));
  const alike = new Map<number, number[]>();
  for (const { original, entry } of marked) alike.set(original, [...(alike.get(original) ?? []), entry.row]);
  const inOwnRow = ({ entry, student }: (typeof marked)[number]): boolean =>
    entry.cells.some((cell) => !cell.includes("#") && plain(cell).includes(plain(student)));
  const withIds = marked.filter(({ student }) => student);
  const rowsHoldIds = 2 * withIds.filter(inOwnRow).length > withIds.length;
  const byEntry = new Map(marked.map((mark) => [mark.entry, mark]));

  return entries.map((entry): Result => {
    const mark = byEntry.get(entry);
    if (!mark)
      return {
        entry,
        outcome: "unreadable",
        student: "",
        reason: "There is no link in this row.",
        answer: "",
        duplicate: "",
        remarks: [],
      };
    const remarks = [
      rowsHoldIds && mark.student && !inOwnRow(mark) ? "The link’s ID is nowhere else in this row." : "",
      entry.others > 0 ? `There are ${entry.others + 1} links here, and the last was marked.` : "",
    ];
    return {
      ...mark,
      outcome: mark.passed ? "passed" : mark.readable ? "failed" : "unreadable",
      duplicate: duplicateSentence(alike.get(mark.original)?.filter((row) => row !== entry.row) ?? [], mark),
      remarks: remarks.filter(Boolean),
    };
  });
}

export function rowFor({ entry, outcome, student, reason, answer, duplicate, remarks }: Result): HTMLElement {
  const [name = "–", id] = [entry.who, student].filter(Boolean).map((text) => text.slice(0, LONGEST_NAME));
  // Our own embed.html, and never the address that the student gave.
  const page = /(^|&)figure=/.test(fragmentOf(entry.link)) ? "embed.html" : "index.html";
  const open = {
    href: `${page}#${fragmentOf(entry.link)}`,
    target: "_blank",
    ariaLabel: `Open the link of row ${entry.row + 1}`,
  };
  return make(
    "tr",
    {},
    make("td", { className: "row-number" }, String(entry.row + 1)),
    make("th", { scope: "row" }, make("bdi", {}, name), id !== undefined && make("small", {}, id)),
    make("td", {}, make("span", { className: `mark ${outcome}` }, OUTCOMES[outcome])),
    make(
      "td",
      {},
      reason,
      answer !== "" && make("small", {}, answer),
      ...[duplicate, ...remarks].filter(Boolean).map((sentence) => make("small", { className: "flag" }, sentence)),
    ),
    make("td", {}, entry.link !== "" && make("a", open, "Open")),
  );
}

/** The cells that the saved file gains. A row with no link gets no mark, since it may not be a student's. */
export function cellsFor({ entry, outcome, reason, duplicate, remarks }: Result): [mark: string, reason: string] {
  return [
    !entry.link ? "" : outcome === "passed" ? "1" : "0",
    [reason, duplicate, ...remarks].filter(Boolean).join(" "),
  ];
}
