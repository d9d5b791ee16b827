// embed.html: one figure, which its address names. Opened by itself, the address follows the figure too.
import { framed } from "../element/dom.ts";
import { controllerOf } from "../element/element.ts";
import { Engine } from "../element/engine.ts";
import { embedFragment } from "../element/links.ts";
import { Notice } from "../element/notice.ts";
import { holdsOwnTable } from "../element/table/data-file.ts";
import { Address, newEntry, savedEntry, type AddressedFigure, type Entry } from "./address.ts";
import { DEFAULT_FIGURE, figureInAddress } from "./embed-name.ts";
import { keepFitted } from "./embed-size.ts";

export function runEmbed(): void {
  const notice = new Notice();
  const box = document.querySelector("main") as HTMLElement;
  box.before(notice.element);
  const element = document.querySelector("reglab-figure") as HTMLElement;
  const figure = controllerOf(element);
  // So that it has its size at once, and its still if the module cannot start.
  element.setAttribute("name", figureInAddress());
  const refit = keepFitted(figure, notice.element);
  const address = new Address([figure], () => (figure.started ? embedFragment(figure) : undefined));

  const apply = async (fragment: string, entry: Entry): Promise<AddressedFigure[]> => {
    const engine = await Engine.start();
    const link = engine.call("link.read", { fragment });
    const { theme = "" } = link.attributes;
    if (theme && theme !== "light" && theme !== "dark") link.notices.push("theme must be light or dark.");
    notice.show(link.notices);
    document.documentElement.dataset.theme = theme;
    const before = figure.model;
    const { started } = figure;
    element.setAttribute("name", link.figure || DEFAULT_FIGURE);
    address.entry = entry;
    figure.history.opened = engine.call("link.read", { fragment: entry.opened }).settings;
    // The last link's student must not set the seed of this one.
    element.removeAttribute("student");
    await address.restore(figure, link.settings);
    figure.configure(link.attributes);
    if (!started || figure.model !== before) figure.model.clearHistory();
    return [figure];
  };
  /** In a frame the address is the host's, and so is the history. */
  const follow = (): void => {
    if (!framed() && !address.opening) void address.writeSoon();
  };
  const arrive = async (saved: Entry | undefined): Promise<void> => {
    const { hash } = location;
    await address.open(() => apply(hash, saved ?? newEntry(hash)));
    document.title = `${figure.model.definition?.title ?? "Figure"} · Reglab`;
    refit();
    // A short link stays as it was written until the figure changes, but a table leaves the address at once.
    if (holdsOwnTable(figure.model.status)) follow();
  };
  void arrive(savedEntry());
  address.watch((saved) => void arrive(saved));
  for (const type of ["change", "question"]) element.addEventListener(type, follow);

  addEventListener("message", ({ source, data }: MessageEvent<{ type?: unknown; state?: unknown } | null>) => {
    if (source !== parent || !framed() || data?.type !== "reglab:state") return;
    if (typeof data.state === "string") figure.history.load({ settings: data.state });
    else notice.show(["A message's state must be text, written as in a link."]);
  });
}
