// Sliders and a field for a guess, so that it needs no pointer and no plot.
import type { FigureCalls } from "../../bridge/calls.ts";
import type { GuessSlider, QuestionStatus } from "../../bridge/types.ts";
import { button, make, setAttribute } from "../dom.ts";

export type GuessInput = FigureCalls["figure.guess"][0];

const SKETCH_KEYS = ["← →", "↑ ↓"];

export class GuessInputs {
  readonly element = make("div", { className: "question-guess", role: "group" });
  readonly #sliders;
  readonly #field = make("input", { type: "text", autocomplete: "off", placeholder: "Your guess" });
  readonly #sketchHint = make("p", {}, "Draw on the shaded plot. ");
  #typed = "";

  /** `send` says whether the figure took it. */
  constructor(send: (input: GuessInput) => boolean, reveal: () => void, showPlot: () => void) {
    this.#sketchHint.append(button("Go to it", showPlot));
    this.#sliders = [0, 1].map((slider) => {
      const range = make("input", { type: "range" });
      range.oninput = () => send({ slider, position: range.valueAsNumber });
      const caption = make("span");
      return { range, caption, label: make("label", { hidden: true }, caption, range) };
    });
    // So that a sketch needs no Tab between each place and its height.
    const [along, height] = this.#sliders.map(({ range }) => range) as [HTMLInputElement, HTMLInputElement];
    along.onkeydown = (event) => {
      if (!this.#field.hidden || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      height.stepUp(event.key === "ArrowUp" ? 1 : -1);
      send({ slider: 1, position: height.valueAsNumber });
    };
    const field = this.#field;
    const takeTyped = (): boolean => field.value === this.#typed || send({ text: field.value });
    const submit = (): void => void (takeTyped() && reveal());
    field.onchange = takeTyped;
    for (const input of [field, along, height]) {
      input.addEventListener("keydown", ({ key }) => key === "Enter" && submit());
    }
    this.element.append(this.#sketchHint, ...this.#sliders.map(({ label }) => label), field, button("Reveal", submit));
  }

  show({ form, label, typed }: QuestionStatus): void {
    this.element.ariaLabel =
      form === "sketch"
        ? "Your sketch. The first slider chooses a place. The second, or the up and down arrows, set its height."
        : "Your guess";
    this.element.classList.toggle("sketch", form === "sketch");
    this.#sketchHint.hidden = form !== "sketch";
    this.#field.hidden = form !== "value";
    this.#field.ariaLabel = `Your guess of: ${label}`;
    this.#field.value = this.#typed = typed;
  }

  showSliders(sliders: GuessSlider[]): void {
    this.#sliders.forEach(({ range, caption, label }, index) => {
      const slider = sliders[index];
      label.hidden = !slider;
      if (!slider) return;
      const [min, max, step] = slider.travel;
      Object.assign(range, { min, max, step, value: slider.position });
      setAttribute(range, "aria-label", slider.label);
      // The slider for a sketch's place also says the height there.
      setAttribute(
        range,
        "aria-valuetext",
        sliders
          .slice(index)
          .map(({ text }) => text || "not set")
          .join(": "),
      );
      // A single value has its field beside it, and its question says what it is.
      caption.textContent =
        sliders.length === 1
          ? "Slide or type your guess"
          : `${SKETCH_KEYS[index]} ${slider.label}: ${slider.text || "?"}`;
    });
  }
}
