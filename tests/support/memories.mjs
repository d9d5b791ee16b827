/** Gathers the memory of each instance of our module in `memories`. It serves as a page's `init` too. */
export function watchMemories() {
  globalThis.memories = [];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    if (!(given[0] instanceof WebAssembly.Module)) return instance; // The decompressor.
    globalThis.memories.push(Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory));
    return instance;
  };
}
