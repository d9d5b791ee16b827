import Reglab from "../../../dist/reglab.js";
import { printTable } from "../figures/stopwatch.mjs";

const lab = await Reglab.load();
const goals = {
  overfitting: "testError<0.15",
  "l1-vs-l2": "w2=0",
  path: "selected=3",
  "cross-validation": "heldOutError<0.15",
  "bias-variance": "testError<0.13",
  "double-descent": "testError<0.3",
  "own-data": "selected<5",
};

const rows = [];
for (const [figure, goal] of Object.entries(goals)) {
  const task = `embed.html#figure=${figure}&goal=${goal}&personal=true`;
  const links = Array.from({ length: 300 }, (_, index) => `${task}&student=s${index}&lambda=${10 ** (index / 60 - 3)}`);
  const [start, processor] = [performance.now(), process.cpuUsage()];
  const marks = await lab.mark({ task, links });
  const seconds = [(performance.now() - start) / 1e3, process.cpuUsage(processor).user / 1e6];
  rows.push([figure, ...seconds.map((each) => each.toFixed(2)), String(marks.filter(({ passed }) => passed).length)]);
}
printTable("Marking 300 links, each on its own data", [["Figure", "Seconds", "Processor seconds", "Passed"], ...rows]);
