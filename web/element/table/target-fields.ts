// What a model is to predict: the target, and then its value or one of its classes; and for a curve, from which feature.
import type { Choices, Understanding } from "../../bridge/table-types.ts";
import { make } from "../dom.ts";
import { ColumnField } from "./column-field.ts";

export class TargetFields {
  readonly element = make("div", { className: "target-fields" });
  readonly #target: ColumnField;
  readonly #feature: ColumnField;
  readonly #outcomes = make("select", { ariaLabel: "What to predict of it" });
  readonly #outcomeRow = make("label", {}, "What to predict of it", this.#outcomes);
  #offered = "";

  constructor(choose: (choices: Choices) => void) {
    this.#target = new ColumnField("target", "Target: which column should it predict?", (target) =>
      // What was chosen of the last target must not stay in a draft.
      choose(this.#feature.element.hidden ? { target, family: "auto", positive: "" } : { target }),
    );
    this.#feature = new ColumnField("feature", "Feature: from which column?", (feature) => choose({ feature }));
    this.#outcomes.onchange = () => {
      const positive = this.#outcomes.value;
      choose({ target: this.target, family: positive ? "binomial" : "gaussian", positive });
    };
    this.element.append(this.#target.element, this.#outcomeRow, this.#feature.element);
  }

  /** The name that was last shown or chosen. */
  get target(): string {
    return this.#target.name;
  }

  offer(names: string[]): void {
    this.#target.offer(names);
    this.#feature.offer(names);
  }

  show({ targetName, feature, classes, positive, numeric }: Understanding): void {
    this.#target.show(targetName);
    this.#feature.show(feature ?? "");
    this.#feature.element.hidden = feature === undefined;
    this.#outcomeRow.hidden = feature !== undefined || classes.length < 2;
    const offered = JSON.stringify([classes, numeric]);
    if (offered !== this.#offered) {
      this.#offered = offered;
      const options = classes.map((value, index) => {
        const label = classes.length > 2 ? `“${value}” against the rest` : `“${value}” against “${classes[1 - index]}”`;
        return make("option", { value }, label);
      });
      this.#outcomes.replaceChildren(...(numeric ? [make("option", { value: "" }, "Its value")] : []), ...options);
    }
    this.#outcomes.value = positive;
  }
}
