import { connect } from "./bridge.ts";
import { instantiate } from "./module.ts";

/** The numerical engine. A bad argument throws an Error that names it, and the lab keeps working. */
export type Lab = object;

let lab: Promise<Lab> | undefined;

/** Starts the engine. It needs no DOM and no WebGL. */
export function load(): Promise<Lab> {
  return (lab ??= instantiate().then((module) => {
    const call = connect(module);
    void call;
    return {};
  }));
}
