// Builds dist/ from the compiled module, the TypeScript and the lesson.
import { buildScript } from "./script.ts";

await buildScript();
