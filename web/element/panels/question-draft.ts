// A question as a teacher has written it so far.
import { joinBars, splitBars, type Attributes } from "../attributes.ts";

export interface DraftOption {
  text: string;
  why: string;
  right: boolean;
}

export interface Draft {
  ask: string;
  /** "options", the key of what is guessed, or empty for only a button. */
  guess: string;
  options: DraftOption[];
  veil: string;
  then: string;
  answer: string;
  /** Whether its section of the panel is open. */
  open: boolean;
  /** Whether the figure is being moved to the state to reveal. */
  recording: boolean;
}

export const BY_OPTION = "options";
/** As in src/formats/question_keys.h, which refuses more. */
export const MOST_OPTIONS = 8;

export const blankOption = (): DraftOption => ({ text: "", why: "", right: false });

/** To carry on from the question that a figure already asks, if any. */
export function draftOf({
  ask = "",
  options,
  correct,
  why,
  guess,
  veil = "",
  then = "",
  answer = "",
}: Attributes): Draft {
  const reasons = splitBars(why);
  const listed = splitBars(options).map((text, at) => ({
    text,
    why: reasons[at] ?? "",
    right: at + 1 === Number(correct),
  }));
  return {
    ...{ ask, veil, then, answer, open: false, recording: false },
    guess: guess || (ask && !options ? "" : BY_OPTION),
    options: options ? listed : [blankOption(), blankOption()],
  };
}

/** Options that are still blank are left out. */
export function attributesFrom({ ask, guess, options, veil, then, answer }: Draft): Attributes {
  const written = guess === BY_OPTION ? options.filter(({ text }) => text.trim()) : [];
  const reasons = written.map(({ why }) => why.trim());
  return {
    ...{ ask, veil, then, answer, before: "", guessed: "" },
    guess: guess === BY_OPTION ? "" : guess,
    options: joinBars(written.map(({ text }) => text.trim())),
    correct: String(written.findIndex(({ right }) => right) + 1 || ""),
    why: reasons.some(Boolean) ? joinBars(reasons) : "",
  };
}
