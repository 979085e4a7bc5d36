/** Parts of a file that are not among its rows, all for one reason. */
export interface LeftOut {
  kind: "sheet" | "layer" | "file" | "element" | "column" | "row";
  reason: string;
  count: number;
  /** The names or numbers of the first few. */
  names: string[];
}

/** What became of a file. */
export interface FileAccount {
  /** The sheets, layers or zipped files that were read, where the file has a choice. */
  read: string[];
  leftOut: LeftOut[];
  /** What else a person must know to trust the result, in sentences. */
  notes: string[];
}

/** In place of a table's name: every sheet or layer that has the same columns. No sheet may be called this. */
export const ALL_TABLES = "*";

const MAX_NAMED_ROWS = 5;

/** Adds one part to a list of what is left out. */
export function leaveOut(list: LeftOut[], kind: LeftOut["kind"], name: string | number, reason: string): void {
  let entry = list.find((one) => one.kind === kind && one.reason === reason);
  if (!entry) {
    entry = { kind, reason, count: 0, names: [] };
    list.push(entry);
  }
  entry.count++;
  if (kind !== "row" || entry.names.length < MAX_NAMED_ROWS) entry.names.push(String(name));
}

/** The account in sentences, the same for a preview, a command and a run's report. */
export function describeAccount({ read, leftOut, notes }: FileAccount): string[] {
  return [
    ...(read.length ? [`The rows are those of ${quoted(read)}.`] : []),
    ...leftOut.map(describeLeftOut),
    ...notes,
  ];
}

export function describeLeftOut({ kind, reason, count, names }: LeftOut): string {
  const [plural, verb] = count > 1 ? ["s", "are"] : ["", "is"];
  const more = count > names.length ? ` and ${(count - names.length).toLocaleString("en")} more` : "";
  const rows = names.length ? `Row${plural} ${names.join(", ")}${more}` : `${count} row${plural}`;
  return `${kind === "row" ? rows : `The ${kind}${plural} ${quoted(names)}`} ${verb} left out: ${reason}.`;
}

export function quoted(names: string[]): string {
  return names.map((name) => `"${name}"`).join(", ");
}
