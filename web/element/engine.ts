// The one instance of the module that serves every figure on a page.
import { connect, Trap } from "../bridge/bridge.ts";
import type { Call } from "../bridge/calls.ts";
import { instantiate, unpack, type Module } from "../bridge/module.ts";
import { list } from "../bridge/numbers.ts";
import { browserAtFault } from "./browsers.ts";
import { make } from "./dom.ts";

const FONT = "Reglab Figure";

/** The address of reglab.js, or "" if it is written into the page. */
export const scriptAddress = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src ?? "";

/** False where the script is written into someone else's page, such as a notebook, with no embed.html beside it. */
export function hasPageToLinkTo(): boolean {
  return Boolean(scriptAddress || document.documentElement.dataset.reglab);
}

/** The address of another file of dist/. */
export function beside(file: string): string {
  return new URL(file, /^(https?|file):/.test(scriptAddress) ? scriptAddress : document.baseURI).href;
}

/** A figure's data did not arrive, and may yet if it is asked for again. */
export class MissingAsset extends Error {}

export function fetchAsset(name: string): Promise<string> {
  const inline = document.querySelector(`script[data-reglab-asset="${name}"]`);
  if (inline) return Promise.resolve(inline.textContent);
  // A classic script is the only kind of file that a page on file:// may load.
  return new Promise((resolve, reject) => {
    const script: HTMLScriptElement & { reglabData?: string } = make("script", { src: beside(`reglab-${name}.js`) });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.reglabData) resolve(script.reglabData);
      else reject(new MissingAsset(`This figure did not load, because its data, reglab-${name}.js, did not arrive.`));
    };
    document.head.append(script);
  });
}

export class Engine {
  static current: Engine | undefined;
  static #starting: Promise<Engine> | undefined;

  static start(): Promise<Engine> {
    return (Engine.#starting ??= instantiate()
      .then((module) => (Engine.current = new Engine(module)))
      .catch((cause) => {
        const otherwise = `This figure did not load, because the browser could not start it (${cause}).`;
        throw new Error(browserAtFault() ?? otherwise, { cause });
      }));
  }

  readonly module: Module;
  /** Each is run once if the module traps. The next `Engine.start` then makes a new one. */
  readonly onTrap = new Set<() => void>();
  readonly #call: Call;
  readonly #assets = new Map<string, Promise<void>>();

  private constructor(module: Module) {
    this.module = module;
    this.#call = connect(module);
    this.addFonts(document);
  }

  /** For the buttons and stills of the figures in this document. */
  addFonts(document: Document): void {
    // A new font makes the browser lay the whole page out again.
    if ([...document.fonts].some(({ family }) => family.includes(FONT))) return;
    for (const bold of [false, true]) {
      const [address, size] = this.call("font", { bold });
      const file = this.module.HEAPU8.slice(address, address + size);
      document.fonts.add(new FontFace(FONT, file, { weight: bold ? "600" : "400" }));
    }
  }

  readonly call: Call = (name, ...args) => {
    try {
      return this.#call(name, ...args);
    } catch (error) {
      if (Engine.current === this && error instanceof Trap) {
        Engine.current = Engine.#starting = undefined;
        for (const listener of [...this.onTrap]) listener();
      }
      throw error;
    }
  };

  /** Makes sure that the module has this asset. See src/model/assets.h. */
  provide(name: string): Promise<void> {
    const loading =
      this.#assets.get(name) ??
      fetchAsset(name)
        .then((packed) => unpack(packed).arrayBuffer())
        .then(
          (bytes) => void this.call("figure.asset", { name, bytes: list(name, new Uint8Array(bytes), Uint8Array) }),
        );
    this.#assets.set(name, loading);
    loading.catch(() => this.#assets.delete(name));
    return loading;
  }
}
