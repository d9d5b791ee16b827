import { setTimeout } from "node:timers/promises";

/** Repeats `check` until it stops throwing, and returns its result. After half a minute, its error stands. */
export async function until(check) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await setTimeout(100);
  }
}
