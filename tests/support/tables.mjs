// Seeded tables for the tests and benchmarks of the own-data figure.

export const AWKWARD_NAMES = [
  "<b>bold</b><img src=x>",
  'say "hi"); quit() #',
  "two\nlines",
  "back\\slash\\",
  "=1+1",
  "%s {} 'é' 温度 😀",
  'y\n"""',
];

/** CSV with uniform features, and y = 3 x1 − 2 x2 + noise. Numbers have `decimals` places. */
export function noisyTable(rows, features, names, decimals = 3) {
  let state = 12345;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2 ** 29 - 2;
  const header = names?.map((name) => `"${name.replaceAll('"', '""')}"`) ?? [
    ...Array.from({ length: features }, (_, index) => `x${index + 1}`),
    "y",
  ];
  const lines = [header.join(",")];
  for (let row = 0; row < rows; row++) {
    const x = Array.from({ length: features }, uniform);
    lines.push([...x, 3 * x[0] - 2 * (x[1] ?? 0) + uniform()].map((value) => value.toFixed(decimals)).join(","));
  }
  return `${lines.join("\n")}\n`;
}

/** Drags files from the disk onto a place in the page, as the operating system does. */
export async function dropFiles(page, { x, y }, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
  }
}
