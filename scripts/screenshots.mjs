// Pictures of figures at 360 and 1100 pixels, light and dark, in build/screenshots/. Build first.
//
//   node scripts/screenshots.mjs l1-vs-l2 "dropout&preset=heavy"
import { figureIn, launch } from "../tests/browser/support.mjs";

const site = await launch();
const page = await site.open("host.html", {
  html: '<body style="margin:0"><script src="reglab.js"></script><reglab-figure></reglab-figure>',
  deviceScaleFactor: Number(process.env.RATIO ?? 1),
});
for (const wanted of process.argv.slice(2)) {
  const [name, ...settings] = wanted.split("&");
  for (const width of [360, 1100]) {
    await page.setViewportSize({ width, height: 1400 });
    for (const theme of ["light", "dark"]) {
      await page
        .locator("reglab-figure")
        .evaluate(
          (element, attributes) => Object.entries(attributes).forEach((pair) => element.setAttribute(...pair)),
          { name, state: settings.join("&"), theme },
        );
      const path = `build/screenshots/${wanted.replace(/[^\w.-]+/g, "_")}-${width}-${theme}.png`;
      await (await figureIn(page)).screenshot({ path });
      console.log(path);
    }
  }
}
for (const problem of page.problems) console.error(problem);
await site.close();
