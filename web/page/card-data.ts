// What the build tells the lesson's script about each figure's card, as JSON beside the figure.
import type { Attributes } from "../element/attributes.ts";

/** One way to set a figure: for a question, or for play. */
export interface Setup {
  /** The figure's name. */
  name: string;
  /** As in a link, from the figure's defaults. */
  state: string;
  attributes: Attributes;
}

export interface CardData {
  /** With no question in the way. */
  whole: Setup;
  questions: Setup[];
  /** Makes it a test, each try of which draws one of these seeds. */
  seeds?: [least: number, most: number];
}

/** Settings as one, with the later overriding the earlier. */
export const joinSettings = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join("&");

/** The question with its seed, if it is in a test, and tied to the state in which its answer is true. */
export function posed({ name, state, attributes }: Setup, seed?: number): Setup {
  const seeded = joinSettings(state, seed === undefined ? "" : `seed=${seed}`);
  // An empty attribute would count as none, so the defaults are written as a link that names nothing.
  return { name, state: seeded, attributes: { ...attributes, before: seeded || "v=2&end=1" } };
}
