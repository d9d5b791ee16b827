// docs/figures.md, from the figures' own parameters. A test says when that file is stale.
import type { Definition } from "../bridge/types.ts";
import type { BuildEngine } from "./headless.ts";

function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

const code = (text: string): string => text && `\`${text}\``;

function layersTable(layers: Definition["layers"]): string {
  return table(
    ["Layer", "Is", "Takes with it", "Can be sketched"],
    layers.map(({ key, label, includes, sketchable }) => [
      code(key),
      label,
      includes.map(code).join(", "),
      sketchable ? "Yes" : "",
    ]),
  );
}

function section({ call, settle }: BuildEngine, { name, title, parameters, presets, layers }: Definition): string {
  const id = call("figure.open", { name });
  settle(id);
  const readouts = Object.keys(call("figure.readouts", { id }));
  const { controls } = call("figure.parts", { id });
  call("figure.close", { id });
  const buttons = controls.map(([key]) => key).filter((key) => !parameters.some((parameter) => parameter.key === key));
  return [
    `## ${code(name)}: ${title}`,
    table(
      ["Parameter", "Is", "Takes", "Default"],
      parameters.map(({ key, label, takes, initial }) => [code(key), label, takes, code(initial)]),
    ),
    ...(layers.length > 0 ? [layersTable(layers)] : []),
    [
      `- Readouts: ${readouts.map(code).join(", ")}`,
      ...(buttons.length > 0 ? [`- Buttons: ${buttons.map(code).join(", ")}`] : []),
      `- Presets: ${presets.map(({ key }) => code(key)).join(", ")}`,
    ].join("\n"),
  ].join("\n\n");
}

export function figuresDoc(engine: BuildEngine): string {
  return `# Figures

The build writes this page from each figure's parameter table. Parameters go in links, the \`state\` attribute and \`set\`;
\`hide\` takes parameters, buttons, readouts and layers, and \`veil\` takes the last two. [Embedding](embedding.md) explains each.
Readouts are listed for the default state; some views add more, such as \`testError\` once \`cross-validation\` has revealed it.

A layer is a panel, a curve or a set of points. A layer or readout that is hidden or veiled is also left out of tooltips, Numbers,
the spoken description, pictures and print, but the element's \`readouts\` still has it. The Weights, Python and R files hold
the weights, so they are not offered while any weight is held back. \`hide=readouts\` removes only the strip of numbers.

${engine.figures.map((figure) => section(engine, figure)).join("\n\n")}
`;
}
