// Reads the lines of a `::: question` block. docs/embedding.md explains the keys.

export interface Question {
  key: string;
  ask: string;
  options: string[];
  /** One for each option, which may be empty. */
  why: string[];
  /** The settings that the question starts from, as in a link. */
  state?: string;
  hide?: string;
  veil?: string;
  guess?: string;
  correct?: string;
  then?: string;
  answer?: string;
}

const SINGLE = ["ask", "state", "hide", "veil", "guess", "correct", "then", "answer"] as const;

export function readQuestion(key: string, lines: string[]): Question {
  const question: Question = { key, ask: "", options: [], why: [] };
  // An indented line continues the one above.
  const entries = lines
    .join("\n")
    .replace(/\n[ \t]+/g, " ")
    .split("\n");
  for (const entry of entries.filter((line) => line.trim())) {
    const [, name, value = ""] = /^(\w+):\s*(.*?)\s*$/.exec(entry) ?? [];
    const single = SINGLE.find((known) => known === name);
    if (name === "option") {
      question.options.push(value);
      question.why.push("");
    } else if (name === "why" && question.why.at(-1) === "") {
      question.why[question.why.length - 1] = value;
    } else if (single && !question[single]) {
      question[single] = value;
    } else {
      throw new Error(`The question ${key} has a line that is unknown, repeated or out of place: ${entry}`);
    }
  }
  if (!key || !question.ask || !question.answer) throw new Error(`The question ${key} needs a name, ask: and answer:`);
  return question;
}
