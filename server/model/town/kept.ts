import { NotFoundError } from "../errors.ts";

/** Something that was replaced or removed, and can be put back. */
export interface KeptCopy {
  name: string;
  /** Tells it from other copies of that name. */
  copy: number;
  keptAt: Date;
}

export const MAX_COPIES_OF_EACH = 3;

export function notKept(all: KeptCopy[], name: string, copy?: number): NotFoundError {
  const known = all.length ? ` Kept are: ${all.map((one) => `${one.name} (copy ${one.copy})`).join(", ")}.` : "";
  return new NotFoundError(`No ${copy === undefined ? "earlier copy" : `copy ${copy}`} of "${name}" is kept.${known}`);
}

/** The first of `a.csv`, `a (2).csv`, `a (3).csv`… that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean, ending = ""): string {
  const stem = name.slice(0, name.length - ending.length);
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${stem} (${count})${ending}`;
  return free;
}

/** Whether a name is the other, or is what `freeName` made of it. */
export function isNamesake(name: string, other: string): boolean {
  return [name, name.replace(/ \(\d+\)(?=(\.\w+)*$)/, "")].some((one) => one.toLowerCase() === other.toLowerCase());
}

/** As in `.csv` and `.geojson.gz`. */
export function endingOf(file: string): string {
  return /(\.\w+)*$/.exec(file)?.[0] ?? "";
}
