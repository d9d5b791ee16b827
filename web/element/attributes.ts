// What an element's attributes, and a link to embed.html, say beside a figure's name and state.
import keys from "../../src/formats/attribute_keys.json" with { type: "json" };
import type { Attributes } from "../bridge/types.ts";

export type { Attributes };

/** The C++ reads the same file. */
export const ATTRIBUTE_KEYS = keys.split(" ");
/** The file lists a question's keys together, from `ask` to `guessed`. */
const QUESTION_KEYS = ATTRIBUTE_KEYS.slice(ATTRIBUTE_KEYS.indexOf("ask"), ATTRIBUTE_KEYS.indexOf("guessed") + 1);

export function attributesOf(host: Element): Attributes {
  return Object.fromEntries(ATTRIBUTE_KEYS.map((key) => [key, host.getAttribute(key) ?? ""]));
}

/** Sets these, and removes the others. */
export function setAttributes(host: Element, attributes: Attributes): void {
  for (const key of ATTRIBUTE_KEYS) {
    const value = attributes[key];
    if (value) host.setAttribute(key, value);
    else host.removeAttribute(key);
  }
}

/** Only the question among them. A key that is not given is there, and empty. */
export function questionIn(attributes: Attributes): Attributes {
  return Object.fromEntries(QUESTION_KEYS.map((key) => [key, attributes[key] ?? ""]));
}

/** A list as `options` and `why` take it. */
export function joinBars(texts: string[]): string {
  return texts.map((text) => text.replace(/[\\|]/g, "\\$&")).join("|");
}

/** The reverse, for where the module has not started or the list is still being written. */
export function splitBars(list = ""): string[] {
  const parts = list ? [...`${list}|`.matchAll(/((?:\\[\\|](?!$)|[^|])*)\|/g)] : [];
  return parts.map(([, part = ""]) => part.replace(/\\([\\|])/g, "$1").trim());
}
