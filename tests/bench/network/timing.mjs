/** The processor time that `work` takes on this thread. Other programs disturb it less than they do the clock. */
export function seconds(work) {
  const start = process.threadCpuUsage();
  work();
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1e6;
}

export const ROUNDS = 5;
export const ROUND_SECONDS = 0.1;

/** Warms `train(steps)` up while finding how many steps fill a round, then returns the best round's steps a second. */
export function stepsPerSecond(train) {
  let steps = 1;
  while (seconds(() => train(steps)) < ROUND_SECONDS) steps *= 2;
  return steps / Math.min(...Array.from({ length: ROUNDS }, () => seconds(() => train(steps))));
}
