import { connect } from "../bridge/bridge.ts";
import { dropoutCalls, type DropoutCalls } from "./dropout.ts";
import { figureCall, type FigureCall } from "./figure.ts";
import { homeworkCalls, type HomeworkCalls } from "./homework.ts";
import { linearCalls, type LinearCalls } from "./linear.ts";
import { instantiate } from "../bridge/module.ts";
import { countingNetworks, networkCalls, type NetworkCalls } from "./network.ts";
import { tableCalls, type TableCalls } from "./table.ts";

/** The numerical engine. A bad argument throws an Error that names it, and the lab keeps working. */
export type Lab = DropoutCalls & FigureCall & HomeworkCalls & LinearCalls & NetworkCalls & TableCalls;

let lab: Promise<Lab> | undefined;

/** Starts the engine. It needs no DOM and no WebGL. */
export function load(): Promise<Lab> {
  return (lab ??= instantiate().then((module) => {
    const call = countingNetworks(connect(module));
    return {
      ...dropoutCalls(call),
      ...figureCall(call),
      ...homeworkCalls(call),
      ...linearCalls(call),
      ...networkCalls(call),
      ...tableCalls(call),
    };
  }));
}
