import type { Controller } from "./controller.ts";
import { button, download, make, row } from "./dom.ts";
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
  const offerFit = (label: string, form: string, ending: string, type = "text/plain"): HTMLElement =>
    offer(label, () => download(model.name + ending, model.call<string>("figure.fit", { form }), type));
  const fit = row(
    "Fit",
    offerFit("Weights", "weights", "-weights.csv", "text/csv"),
    offerFit("Python", "python", ".py"),
    offerFit("R", "r", ".R"),
  );
  const remark = make("p", { className: "remark" });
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
    fit,
    remark,
  );
  return {
    element,
    refresh() {
      const data = model.call<"none" | "inside" | "beside">("figure.scripts");
      fit.hidden = data === "none";
      remark.textContent =
        data === "beside"
          ? `The data is too large for a script, so they read ${model.name}.csv. Save the CSV too.`
          : "";
    },
  };
}
