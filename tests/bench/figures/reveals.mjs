// The browser's longest task while each of the lesson's questions with options plays its answer.
import { figureIn, launch } from "../../browser/support.mjs";
import { longestTask, printTable } from "./stopwatch.mjs";

const site = await launch();
const page = await site.open("index.html");
await figureIn(page);
const names = await page
  .locator("reglab-figure:not([data-prefix])")
  .evaluateAll((all) => all.map((figure) => figure.getAttribute("name")));

const rows = [["Figure", "Reveals", "Longest task", "Its processor time"]];
for (const name of names) {
  const figure = await figureIn(page, name);
  const tasks = [];
  for (const step of await figure.getByRole("button", { name: /^Question \d/ }).all()) {
    await step.click();
    await figureIn(page, name);
    const option = figure.locator(".question-options:not([hidden]) button:enabled").first();
    if (!(await option.isVisible())) continue;
    const reveal = async () => {
      await option.click();
      await figure.getByRole("button", { name: "Ask again" }).waitFor();
    };
    tasks.push(await longestTask(page, reveal));
  }
  const most = (key) => Math.max(0, ...tasks.map((task) => task[key]));
  rows.push([name, String(tasks.length), most("wall"), most("processor")]);
}
printTable("Reveals in the lesson, in milliseconds", rows);
await site.close();
