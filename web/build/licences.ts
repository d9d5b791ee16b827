// dist/LICENCES.txt: ours, and that of everything compiled or bundled into dist/, read from the packages themselves.
import { globSync, readFileSync } from "node:fs";

const toolchain = process.env.REGLAB_TOOLCHAIN ?? ".toolchain";
const emscripten = `${toolchain}/env/lib/emscripten-*`;

/** The first file that any of the patterns matches. */
function read(...patterns: string[]): string {
  const [path] = patterns.flatMap((pattern) => globSync(pattern));
  if (!path) throw new Error(`A licence is missing: nothing matches ${patterns.join(" or ")}`);
  return readFileSync(path, "utf8").trim();
}

function fromConda(name: string): string {
  const record = JSON.parse(read(`${toolchain}/env/conda-meta/${name}-[0-9]*.json`)) as Record<string, string>;
  const text = read(`${record.extracted_package_dir}/info/licenses/*`);
  return `Version ${record.version}\n\n${text}`;
}

const fromNpm = (name: string): string => read(`node_modules/${name}/LICENSE*`);

/** For a package whose only notice is at the top of its script. */
const openingComment = (path: string): string => `${read(`node_modules/${path}`).split("*/")[0]}*/`;

export function licences(): string {
  const parts = {
    Reglab: read("LICENSE"),
    "MNIST (data)": `A subset, repacked, of the MNIST database of handwritten digits, by Yann LeCun, Corinna Cortes and
Christopher Burges. Like the whole, it is under CC BY-SA 3.0: https://creativecommons.org/licenses/by-sa/3.0/`,
    "Diabetes (data)": `From B. Efron, T. Hastie, I. Johnstone and R. Tibshirani (2004), Least angle regression,
Annals of Statistics 32(2), as distributed with scikit-learn.`,
    "Dear ImGui": read(`${toolchain}/sources/imgui/LICENSE.txt`, "build/wasm/_deps/imgui-src/LICENSE.txt"),
    SDL2: read(`${emscripten}/cache/ports/sdl2/*/LICENSE.txt`),
    "Eigen, unmodified; its source is at https://gitlab.com/libeigen/eigen": fromConda("eigen"),
    "nlohmann/json": fromConda("nlohmann_json"),
    fast_float: fromConda("fast_float"),
    "Emscripten's runtime": fromConda("emscripten"),
    "musl, Emscripten's C library": read(`${emscripten}/system/lib/libc/musl/COPYRIGHT`),
    "LLVM's libc++, libc++abi and compiler-rt": read(`${emscripten}/system/lib/libcxx/LICENSE.TXT`),
    chardet: fromNpm("chardet"),
    "Papa Parse": fromNpm("papaparse"),
    uqr: fromNpm("uqr"),
    "xz-decompress, by Tim Perry (MIT licence)": openingComment("xz-decompress/dist/package/xz-decompress.js"),
    "Source Sans 3 (font; our subsets are renamed Reglab Sans)": fromNpm("source-sans"),
    "STIX Two Math (font, subset)": fromNpm("@fontsource/stix-two-math"),
  };
  const rule = "=".repeat(80);
  return Object.entries(parts)
    .map(([title, text]) => `${rule}\n${title}\n${rule}\n\n${text}\n`)
    .join("\n");
}
