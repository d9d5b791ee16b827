// The link, its QR code, snippets for other pages, and preset files.
import { button, copyButton, copyField, make, row } from "../dom.ts";
import { beside, hasPageToLinkTo, scriptAddress } from "../engine.ts";
import { written } from "../files.ts";
import type { Attributes } from "../attributes.ts";
import type { StateHistory } from "../history.ts";
import { embedLink, lookOf, lookWith, ownLink, remarkOn, type LinkChanges } from "../links.ts";
import { hiddenKeys, WIDE_FROM } from "../metrics.ts";
import { FileRoute } from "../table/file-route.ts";
import { optionsRow, tickBoxes, type Option } from "./options-row.ts";
import type { Panel } from "./panel.ts";
import { QrCode } from "./qr.ts";
import { QuestionSection, type AuthoredFigure } from "./question-section.ts";
import { Saver, type SavingFigure } from "./saver.ts";
import { snippets } from "./snippets.ts";

export interface ShareFigure extends SavingFigure, Pick<AuthoredFigure, "attempt"> {
  readonly question: AuthoredFigure["question"];
  readonly history: Pick<StateHistory, "openPresetFile">;
  readonly fileName: string;
  heightAt(width: number, attributes: Attributes, unfolded: boolean): number;
}

/** What the reader has chosen in the panel. It outlasts the panel, and "Copy link" follows it too. */
export type ShareChoices = LinkChanges;

const GUESS_INSIDE =
  "This link holds your guess, and shows the answer. For a link that asks the question, press “Ask again” first.";

const QUESTION_NEEDS_FILE =
  "Your table is too large for a link, and a preset file holds no question or goal. So the link names the table’s file.";

const THEMES: Option[] = [
  ["light", "Light"],
  ["dark", "Dark"],
  ["", "As the reader prefers"],
];

function presetFileRow(figure: ShareFigure, saver: Saver): HTMLElement {
  const picker = make("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) await figure.history.openPresetFile(file);
  };
  return row(
    "Preset file",
    saver.button("Save preset", ".json", "application/json", () => written(figure.model, "preset")),
    button("Open preset", () => picker.click()),
    picker,
  );
}

export function sharePanel(figure: ShareFigure, choices: ShareChoices): Panel {
  const { model } = figure;
  const link = copyField("input", "Link");
  const snippet = copyField("textarea", "Snippet");
  const remark = make("p", { className: "remark" });
  const code = new QrCode();
  const saver = new Saver(figure);
  const file = new FileRoute(refresh);

  /** Most pages are white whatever their reader prefers, so a snippet is light unless told otherwise. */
  const chosen = (): { format: string; hide: string; theme: string } => {
    const { hide = "", theme } = lookOf(figure);
    return { format: "iframe", hide, theme: theme || "light", ...choices };
  };
  const radios = (title: string, key: "format" | "theme", options: Option[]): HTMLElement => {
    const element = optionsRow(title, "radio", options, [chosen()[key]]);
    // A click, and not a change, so that choosing the theme that is already on puts it in the link.
    element.onclick = ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      choices[key] = target.value;
      refresh();
    };
    return element;
  };
  const hides = (title: string, options: Option[]): HTMLElement =>
    tickBoxes(
      title,
      options,
      () => chosen().hide,
      (hide) => {
        choices.hide = hide;
        refresh();
      },
    );

  const formats = Object.keys(snippets).map((name): Option => [name, name]);
  const parts = model.call("figure.parts");
  const tablePanel: Option[] = model.definition?.takesTable ? [["table", "Opening a table"]] : [];
  const embedding = make(
    "div",
    { className: "embedding" },
    radios("Embed as", "format", formats),
    radios("Theme", "theme", THEMES),
    hides("Hide controls", [...parts.controls, ...tablePanel, ["toolbar", "Row of buttons"]]),
    hides("Hide layers", parts.layers),
    hides("Hide readouts", parts.readouts),
    row("Snippet", snippet, copyButton("Copy snippet", snippet, refresh)),
  );
  const authoring = new QuestionSection(figure, choices, refresh);
  const linkRow = row("Link", link, copyButton("Copy", link, refresh));
  const main = make(
    "div",
    { className: "main" },
    remark,
    file.element,
    linkRow,
    // What is written there makes a link to embed.html.
    ...(scriptAddress ? [authoring.element] : []),
    embedding,
    presetFileRow(figure, saver),
    saver.advice,
  );

  function refreshLink(): void {
    linkRow.hidden = code.element.hidden = file.element.hidden = !hasPageToLinkTo();
    if (linkRow.hidden) return;
    const plain = ownLink(figure, choices);
    file.show(scriptAddress ? plain.table : "none", figure.fileName);
    const own = file.address ? ownLink(figure, { ...choices, data: file.address }) : plain;
    const { guessed, ask, goal } = lookWith(figure, choices);
    const tooLarge = plain.table === "too large";
    const onTable = tooLarge && (ask || goal) ? QUESTION_NEEDS_FILE : remarkOn(tooLarge ? plain : own);
    remark.textContent = [onTable, guessed && GUESS_INSIDE].join(" ").trim();
    linkRow.hidden = code.element.hidden = own.table === "too large";
    if (own.table === "too large" || link.value === own.link) return;
    link.value = own.link;
    // The code of a link that holds a table is work enough for a task of its own.
    if (own.table === "inside") setTimeout(() => code.show(link.value));
    else code.show(own.link);
  }

  function refreshSnippet(): void {
    const { format, theme } = chosen();
    const embedded = embedLink(figure, { ...choices, theme, data: file.address });
    // The offline lesson has no embed.html beside it.
    embedding.hidden = !scriptAddress || embedded.table === "too large";
    if (embedded.table === "too large") return;
    const attributes = lookWith(figure, { ...choices, theme });
    const height = figure.heightAt(WIDE_FROM, attributes, false);
    const title = model.definition?.title ?? "";
    const script = beside("reglab.js");
    snippet.value = snippets[format]?.({ ...embedded, name: model.name, title, attributes, height, script }) ?? "";
  }

  function refresh(): void {
    authoring.refresh();
    // A goal hides controls too.
    for (const box of embedding.querySelectorAll<HTMLInputElement>("[type=checkbox]")) {
      box.checked = hiddenKeys(chosen().hide).includes(box.value);
    }
    refreshLink();
    refreshSnippet();
    saver.refresh();
  }

  return { element: make("div", { className: "panel share" }, main, code.element), refresh };
}
