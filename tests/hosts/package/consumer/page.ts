// A page's script, which imports nothing and sees the global and the element.
void Reglab.load().then(async (lab) => {
  const figure = document.createElement("reglab-figure");
  await figure.set({ lambda: lab.crossValidate({ x: [[1], [2]], y: [1, 2], penalty: "l2", folds: 2 }).best });
  document.title = figure.link();
  // @ts-expect-error Readouts are numbers.
  document.title = figure.readouts.w1;
});
