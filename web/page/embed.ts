// embed.html: one figure, scaled to the box that it is given.
import type { Controller } from "../figure/controller.ts";
import { framed, messageOf } from "../figure/dom.ts";
import { controllerOf } from "../figure/element.ts";
import { Engine } from "../figure/engine.ts";
import { LEAST_WIDTH, WIDE_FROM } from "../figure/metrics.ts";
import { Notice } from "../figure/notice.ts";
import type { ReadLink } from "../figure/types.ts";

const DEFAULT_FIGURE = "l1-vs-l2";
/** Panels stay side by side until the text would be smaller than this share of its size. */
const LEAST_WIDE_SCALE = 0.8;

/** Scales the figure to fit the window, and tells the host the height at which it would need no scaling. */
function fit(figure: Controller, notice: HTMLElement): void {
  if (!figure.model.engine) return;
  const { clientWidth: across, clientHeight: down } = document.documentElement;
  if (across === 0) return;
  const { host, stage, root } = figure;
  const stackedWidth = Math.min(across, WIDE_FROM - 1);
  const notices = figure.notice.element.offsetHeight;
  const room = Math.max(1, down - notice.offsetHeight);
  const panels = root.querySelectorAll<HTMLElement>(".drawer, .table-panel > .panel");
  const panel = [...panels].reduce((sum, open) => sum + open.offsetHeight, 0);
  const wideHeight = figure.heightAt(WIDE_FROM) + notices;
  // An open panel scrolls rather than shrinking the figure, but the room that a host adds for it must not enlarge that.
  const wide = Math.min(across / WIDE_FROM, room / wideHeight, Math.max(1, room / (wideHeight + panel)));
  const stacked = Math.min(
    1,
    across / LEAST_WIDTH,
    room / (figure.heightAt(Math.max(LEAST_WIDTH, stackedWidth)) + notices),
  );
  const sideBySide = wide >= Math.min(stacked, LEAST_WIDE_SCALE) && !(stacked === 1 && wide < 1);
  const scale = Math.max(0.25, sideBySide ? wide : stacked);
  const width = sideBySide
    ? Math.min(Math.max(WIDE_FROM, across / scale), 1400)
    : Math.min(across / scale, WIDE_FROM - 1);

  host.style.width = `${Math.floor(width + 1e-6)}px`;
  host.style.transform = scale === 1 ? "" : `scale(${scale})`;
  host.style.marginLeft = `${Math.floor(Math.max(0, across - width * scale) / 2)}px`;
  figure.restyle();
  // A transform leaves layout alone, so give the box around the figure its scaled height.
  // Never 0, because Chromium may go on showing nothing in a frame that was once clipped to nothing.
  (host.parentElement as HTMLElement).style.height = `${Math.floor(host.offsetHeight * scale) || down}px`;

  const height = figure.heightAt(across) + notices + panel + notice.offsetHeight;
  if (framed() && stage.layout) parent.postMessage({ type: "reglab:height", height }, "*");
}

export function runEmbed(): void {
  const notice = new Notice();
  const box = document.querySelector("main") as HTMLElement;
  box.before(notice.element);
  const element = document.querySelector("reglab-figure") as HTMLElement;
  const figure = controllerOf(element);
  const refit = (): void => void figure.attempt(() => fit(figure, notice.element));

  const read = async (): Promise<void> => {
    const engine = await Engine.start();
    const link = engine.call<ReadLink>("link.read", { fragment: location.hash });
    if (link.theme && link.theme !== "light" && link.theme !== "dark")
      link.notices.push("theme must be light or dark.");
    notice.show(link.notices);
    document.documentElement.dataset.theme = link.theme;
    const attributes = {
      state: link.settings,
      hide: link.hide,
      theme: link.theme,
      name: link.figure || DEFAULT_FIGURE,
    };
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    figure.load(figure.initial);
  };
  const reopen = async (): Promise<void> => {
    await (figure.configured = read().catch((error) => notice.show([messageOf(error)])));
    await figure.start();
    document.title = `${figure.model.definition?.title ?? "Figure"} · Reglab`;
    refit();
  };
  void reopen();
  addEventListener("hashchange", reopen);
  addEventListener("resize", refit);
  const observer = new ResizeObserver(() => requestAnimationFrame(refit));
  for (const watched of [element, notice.element]) observer.observe(watched);

  addEventListener("message", ({ source, data }: MessageEvent<{ type?: unknown; state?: unknown } | null>) => {
    if (source !== parent || !framed() || data?.type !== "reglab:state") return;
    if (typeof data.state === "string") figure.load({ settings: data.state });
    else notice.show(["A message's state must be text, written as in a link."]);
  });
}
