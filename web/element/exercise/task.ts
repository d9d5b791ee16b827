import type { Task } from "../../bridge/homework-calls.ts";
import type { Attributes } from "../attributes.ts";
import { hiddenKeys } from "../metrics.ts";

/** The exercise that these attributes set, as the module's calls take it. Its `goal` is "" if they set none. */
export function taskOf({ goal = "", hide = "", personal = "" }: Attributes): Task {
  return { goal: goal.trim(), hidden: hiddenKeys(hide), personal: /^(true|1)$/i.test(personal) };
}
