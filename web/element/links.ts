import { attributesOf, ATTRIBUTE_KEYS } from "./attributes.ts";
import { beside, Engine } from "./engine.ts";
import type { Model } from "./model.ts";
import { holdsOwnTable } from "./table/data-file.ts";
import type { Attributes, WrittenLink } from "../bridge/types.ts";

const TABLE_INSIDE = "This link holds your table, so anyone who gets the link can read it.";
export const TABLE_TOO_LARGE =
  "Your table is too large for a link. Save a preset file, which holds it, and share that.";
const TABLE_LEFT_OUT = "This link leaves out your table. To share that, copy the link beneath its own figure.";

/** What writing a link needs of a figure. */
export interface LinkedFigure {
  readonly model: Model;
  readonly host: HTMLElement;
  readonly question: { readonly ours: boolean; readonly progress: Attributes };
}

/**
 * What a link should say instead of what the figure does: any of its attributes, `settings` for its state, and `data`
 * for the address of its table's file. With `asked`, its question is tied to the link's state, as `before`.
 */
export type LinkChanges = Attributes;

/** The figures of the lesson, if this page is the lesson. A link to one of them carries the others too. */
export const lessonFigures: LinkedFigure[] = [];

/** What names a figure in a link to the lesson. A second appearance of a figure has a prefix of its own. */
export function prefixOf({ host, model }: Pick<LinkedFigure, "host" | "model">): string {
  return host.dataset.prefix ?? model.name;
}

/** Those of these figures that a link may need to carry: not one that is still in the state that the lesson gave it. */
function carried(figures: LinkedFigure[]): { ids: number[]; prefixes: string[] } {
  const changed = figures.filter(({ model, host }) => model.engine && !("given" in host.dataset));
  return { ids: changed.map(({ model }) => model.id), prefixes: changed.map(prefixOf) };
}

/** This page's address, up to the "#". */
export function pageAddress(): string {
  return location.href.split("#")[0] as string;
}

/** The attributes that a link to this figure carries. How the lesson asks about a figure is no part of a link to it. */
export function lookOf({ host, question }: LinkedFigure): Attributes {
  const attributes = attributesOf(host);
  return question.ours ? { theme: attributes.theme } : { ...attributes, ...question.progress };
}

/** Those of `settings`, as in a link, that `others` does not hold. */
export function settingsBeyond(settings: string, others: string[]): string {
  return settings
    .split("&")
    .filter((setting) => !others.includes(setting))
    .join("&");
}

/** The attributes of a link with these changes. */
export function lookWith(figure: LinkedFigure, changes: LinkChanges): Attributes {
  const look = { ...lookOf(figure), ...changes };
  const { status, definition } = figure.model;
  // Each student of a personal task has a state of their own.
  if (!changes.asked || look.personal) return look;
  const settings = changes.settings ?? status?.settings ?? "";
  const defaults = definition?.parameters.map(({ key, initial }) => `${key}=${initial}`) ?? [];
  return { ...look, before: settingsBeyond(settings, defaults) || settings.split("&")[0] };
}

/** A link to embed.html, beside the script. */
export function embedLink(figure: LinkedFigure, changes: LinkChanges = {}): WrittenLink {
  const attributes = lookWith(figure, changes);
  return figure.model.call("link.write", {
    page: beside("embed.html"),
    settings: changes.settings,
    data: changes.data,
    attributes,
  });
}

/** What follows "#" in the address of embed.html, which never holds a reader's table. */
export function embedFragment(figure: LinkedFigure): string {
  const attributes = lookOf(figure);
  // It would name the table's columns.
  if (holdsOwnTable(figure.model.status)) attributes.before = "";
  return figure.model.call("link.address", { page: pageAddress(), attributes });
}

/** The same for the lesson: empty if no figure has been changed and there is no `section`. It needs the module. */
export function lessonFragment(figures: LinkedFigure[], section: string): string | undefined {
  return Engine.current?.call("link.lesson", { page: pageAddress(), ...carried(figures), section });
}

/** In the lesson, a link to this place in it; anywhere else, or for another look, one to embed.html. */
export function ownLink(figure: LinkedFigure, changes: LinkChanges = {}): WrittenLink {
  const here = lookOf(figure);
  const sameLook = ATTRIBUTE_KEYS.every((key) => changes[key] === undefined || changes[key] === (here[key] ?? ""));
  if (!sameLook || !lessonFigures.includes(figure)) return embedLink(figure, changes);
  const others = lessonFigures.filter((other) => other !== figure);
  const place = {
    page: pageAddress(),
    section: figure.host.id,
    prefix: prefixOf(figure),
    ...carried(others),
    data: changes.data,
  };
  const written = figure.model.call("link.write", place);
  const leftOut = written.table === "none" && others.some(({ model }) => holdsOwnTable(model.status));
  return leftOut ? { ...written, table: "left out" } : written;
}

/** What the reader must be told about this link and their table, if anything. */
export function remarkOn({ table }: WrittenLink): string {
  return { none: "", inside: TABLE_INSIDE, "too large": TABLE_TOO_LARGE, "left out": TABLE_LEFT_OUT }[table];
}
