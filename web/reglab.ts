// The entry point of dist/reglab.js.
export { load } from "./api/lab.ts";
