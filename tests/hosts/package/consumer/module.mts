import Reglab, { load, type Fit, type Lab } from "reglab";

const lab: Lab = await load();
const fit: Fit = lab.fit({ x: [[-1], [1]], y: new Float64Array([-1, 3]), penalty: "l1", lambda: 1 });
export const weights: number[] = fit.weights;
export const outputs: number[][] = (await Reglab.load()).network({ x: [[1]], y: [1], layers: [1, 1] }).predict([[2]]);
export const features: string[] = lab.readTable("a,b\n1,2").features;
export const kept: boolean[] = lab.dropoutStep({ activations: [1], rate: 0.5 }).kept;

// @ts-expect-error There is no such penalty.
lab.fit({ x: [[1]], y: [1], penalty: "l3", lambda: 1 });
