// Reads the lesson's blocks of `key: value` lines. docs/embedding.md explains a question's keys.
import { joinBars } from "../element/attributes.ts";
import type { CardData, Setup } from "../page/card-data.ts";

export interface Question extends Setup {
  key: string;
  options: string[];
}

/** A figure in the lesson, with its questions. */
export interface Card extends CardData {
  /** The figure's name, unless this is another appearance of it. */
  id: string;
  questions: Question[];
}

type Entry = [key: string, value: string];

/** An indented line continues the one above. */
export function entriesOf(lines: string[]): Entry[] {
  const joined = lines.join("\n").replace(/\n[ \t]+/g, " ");
  return (joined.match(/\S.*/g) ?? []).map((line) => {
    const [, key, value = ""] = /^([^:]+):\s*(.*?)\s*$/.exec(line) ?? [];
    if (!key) throw new Error(`The lesson has a line in a block that is not “key: value”: ${line}`);
    return [key, value];
  });
}

function valuesOf<Key extends string>(block: string, entries: Entry[], keys: Key[]): Partial<Record<Key, string>> {
  const values: Partial<Record<Key, string>> = {};
  for (const [name, value] of entries) {
    const key = keys.find((known) => known === name);
    if (!key || key in values) throw new Error(`In ${block}, “${name}:” is unknown, repeated or out of place`);
    values[key] = value;
  }
  return values;
}

export function readFigure(name: string, id: string, lines: string[]): Card {
  const { state = "", seeds, ...attributes } = valuesOf(id, entriesOf(lines), ["state", "hide", "seeds"]);
  const [least = 0, most = least] = seeds?.split("-").map(Number) ?? [];
  return { id, whole: { name, state, attributes }, questions: [], ...(seeds && { seeds: [least, most] }) };
}

/** `above` is the figure that it asks about, unless it names another. */
export function readQuestion(key: string, above: string, lines: string[]): Question {
  const options: string[] = [];
  const why: string[] = [];
  const rest: Entry[] = [];
  for (const [name, value] of entriesOf(lines)) {
    if (name === "option") {
      options.push(value);
      why.push("");
    } else if (name === "why" && why.at(-1) === "") {
      why[why.length - 1] = value;
    } else {
      rest.push([name, value]);
    }
  }
  const values = valuesOf(key, rest, ["figure", "state", "hide", "veil", "ask", "guess", "correct", "then", "answer"]);
  const { figure = above, state = "", ...attributes } = values;
  if (!attributes.ask || !attributes.answer) throw new Error(`The question ${key} needs “ask:” and “answer:”`);
  const choices = options.length > 0 && { options: joinBars(options), why: joinBars(why) };
  return { key, name: figure, state, options, attributes: { ...attributes, ...choices } };
}
