import type { Controller } from "./controller.ts";
import { button, download, make } from "./dom.ts";
import { PICTURE_WIDTH } from "./metrics.ts";
import type { Panel } from "./toolbar.ts";

export function svgOf({ model, theme }: Controller): string {
  return model.call("figure.svg", { width: PICTURE_WIDTH, theme, reducedMotion: true });
}

export function exportPanel(controller: Controller): Panel {
  const { model } = controller;
  const offer = (label: string, save: () => void): HTMLElement =>
    button(label, () => model.settled().then(() => controller.attempt(save)));
  const savePng = (blob: Blob | null): void => void (blob && download(`${model.name}.png`, blob, "image/png"));
  const row = (title: string, ...buttons: HTMLElement[]): HTMLElement =>
    make(
      "div",
      { className: "row", role: "group", ariaLabel: title },
      make("span", { className: "name" }, title),
      ...buttons,
    );
  const element = make(
    "div",
    { className: "panel" },
    row(
      "Picture",
      offer("SVG", () => download(`${model.name}.svg`, svgOf(controller), "image/svg+xml")),
      offer("PNG", () => controller.stage.picture(controller.theme).toBlob(savePng)),
    ),
    row(
      "Data",
      offer("CSV", () => download(`${model.name}.csv`, model.call<string>("figure.csv"), "text/csv")),
    ),
  );
  return { element, refresh() {} };
}
