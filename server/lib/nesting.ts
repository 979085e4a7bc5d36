/** Whether lists and objects go down more than this many levels. It looks no deeper than that itself. */
export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return (
    levels === 0 ||
    (Array.isArray(value) ? value : Object.values(value)).some((inner) => isDeeperThan(inner, levels - 1))
  );
}
