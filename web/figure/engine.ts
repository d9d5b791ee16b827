// The one instance of the module that serves every figure on a page.
import { connect, Trap, type Call } from "../api/bridge.ts";
import { instantiate, unpack, type Module } from "../api/module.ts";
import { list } from "../api/numbers.ts";
import { make } from "./dom.ts";

const FONT = "Reglab Figure";

/** The address of reglab.js, or "" if it is written into the page. */
export const scriptAddress = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src ?? "";

/** The address of another file of dist/. */
export function beside(file: string): string {
  return new URL(file, /^(https?|file):/.test(scriptAddress) ? scriptAddress : document.baseURI).href;
}

function fetchAsset(name: string): Promise<string> {
  const inline = document.querySelector(`script[data-reglab-asset="${name}"]`);
  if (inline) return Promise.resolve(inline.textContent);
  // A classic script is the only kind of file that a page on file:// may load.
  return new Promise((resolve, reject) => {
    const script: HTMLScriptElement & { reglabData?: string } = make("script", { src: beside(`reglab-${name}.js`) });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.reglabData) resolve(script.reglabData);
      else reject(new Error(`This figure needs reglab-${name}.js, which should be beside reglab.js`));
    };
    document.head.append(script);
  });
}

export class Engine {
  static current: Engine | undefined;
  static #starting: Promise<Engine> | undefined;

  static start(): Promise<Engine> {
    return (Engine.#starting ??= instantiate().then((module) => (Engine.current = new Engine(module))));
  }

  readonly module: Module;
  /** Each is run once if the module traps. The next `Engine.start` then makes a new one. */
  readonly onTrap = new Set<() => void>();
  readonly #call: Call;
  readonly #assets = new Map<string, Promise<void>>();

  private constructor(module: Module) {
    this.module = module;
    this.#call = connect(module);
    // A new font makes the browser lay the whole page out again.
    if ([...document.fonts].some(({ family }) => family.includes(FONT))) return;
    for (const bold of [false, true]) {
      const [address, size] = this.call<[number, number]>("font", { bold });
      const file = module.HEAPU8.slice(address, address + size);
      document.fonts.add(new FontFace(FONT, file, { weight: bold ? "600" : "400" }));
    }
  }

  readonly call: Call = (name, args) => {
    try {
      return this.#call(name, args);
    } catch (error) {
      if (Engine.current === this && error instanceof Trap) {
        Engine.current = Engine.#starting = undefined;
        for (const listener of [...this.onTrap]) listener();
      }
      throw error;
    }
  };

  /** Makes sure that the module has this asset. See src/figure/assets.h. */
  provide(name: string): Promise<void> {
    const loading =
      this.#assets.get(name) ??
      fetchAsset(name)
        .then((packed) => unpack(packed).arrayBuffer())
        .then((bytes) =>
          this.call<undefined>("figure.asset", { name, bytes: list(name, new Uint8Array(bytes), Uint8Array) }),
        );
    this.#assets.set(name, loading);
    loading.catch(() => this.#assets.delete(name));
    return loading;
  }
}
