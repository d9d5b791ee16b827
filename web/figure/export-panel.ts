import type { Controller } from "./controller.ts";
import { make, row, slowButton } from "./dom.ts";
import { download, written } from "./files.ts";
import { PICTURE_WIDTH } from "./metrics.ts";
import type { Panel } from "./toolbar.ts";

type Parts = BlobPart[];

export function svgOf({ model, theme }: Controller): string {
  return model.call("figure.svg", { width: PICTURE_WIDTH, theme, reducedMotion: true });
}

export function exportPanel(controller: Controller): Panel {
  const { model } = controller;
  const offer = (label: string, ending: string, type: string, parts: () => Parts | Promise<Parts>): HTMLElement =>
    slowButton(label, () =>
      controller.attemptSlowly(async () => {
        await model.settled();
        download(model.name + ending, await parts(), type);
      }),
    );
  const offerFit = (label: string, form: string, ending: string, type = "text/plain"): HTMLElement =>
    offer(label, ending, type, () => [model.call<string>("figure.fit", { form })]);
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
      offer("SVG", ".svg", "image/svg+xml", () => [svgOf(controller)]),
      offer("PNG", ".png", "image/png", async () => [await controller.stage.picture(controller.theme)]),
    ),
    row(
      "Data",
      offer("CSV", ".csv", "text/csv", () => written(model, "csv")),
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
