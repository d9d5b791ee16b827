import { setTimeout } from "node:timers/promises";

/** Repeats `check` until it stops throwing, and returns its result. After `seconds`, its error stands. */
export async function until(check, seconds = 30) {
  const deadline = Date.now() + 1000 * seconds;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await setTimeout(100);
  }
}
