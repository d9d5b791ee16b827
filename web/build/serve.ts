// Serves dist/ on port $PORT, or 8000, or any free one if that is taken.
import type { AddressInfo } from "node:net";
import { serve } from "./server.ts";

const server = await serve("dist", Number(process.env.PORT ?? 8000)).catch(() => serve("dist", 0));
console.log(`The lesson is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
