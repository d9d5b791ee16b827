import { connect } from "./bridge.ts";
import { instantiate } from "./module.ts";
import { tableCalls, type TableCalls } from "./table.ts";

/** The numerical engine. A bad argument throws an Error that names it, and the lab keeps working. */
export type Lab = TableCalls;

let lab: Promise<Lab> | undefined;

/** Starts the engine. It needs no DOM and no WebGL. */
export function load(): Promise<Lab> {
  return (lab ??= instantiate().then((module) => {
    const call = connect(module);
    return { ...tableCalls(call) };
  }));
}
