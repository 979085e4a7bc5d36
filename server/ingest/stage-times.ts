export type Stage = "fetch" | "extract" | "geocode" | "store" | "publish";

/** The milliseconds that this process has spent in each stage. */
export const stageTimes = new Map<Stage, number>();

/** Does the work, and adds its time to the stage's once it has ended. */
export function timed<T>(stage: Stage, work: () => T): T {
  const startedAt = performance.now();
  const stop = (): void => void stageTimes.set(stage, (stageTimes.get(stage) ?? 0) + performance.now() - startedAt);
  const result = work();
  if (result instanceof Promise) result.then(stop, stop);
  else stop();
  return result;
}
