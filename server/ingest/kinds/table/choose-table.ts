import { wordsOf } from "../../../address/tokens.ts";
import { vocabularyOf } from "../../../address/vocabulary.ts";
import { columnsOf, type FeatureSet, freeName, textAt } from "../../../formats/read/feature-set.ts";
import type { FileContents } from "../../../formats/read/read-features.ts";
import { maxBy } from "../../../lib/collections.ts";
import { UsageError } from "../../../model/errors.ts";
import { formatOfName, unpackedName } from "../../../model/file-formats.ts";
import { ALL_TABLES, type FileAccount, leaveOut, quoted } from "../../../model/source/file-account.ts";
import { guessPosition } from "../../../reference/guess-position.ts";
import { profileColumns } from "../../../reference/profile-columns.ts";
import { guessAddressColumns } from "./address-columns.ts";

export interface TableChoice {
  /** A sheet or layer by its name, or `ALL_TABLES`. */
  table?: string;
  country: string;
  /** What the layer's last file gave, which decides where the user has not. */
  last?: { table?: string; columns: string[] };
}

const ADDED = /^(sheet|layer|point_number)$/;
const SAMPLE_ROWS = 200;

/** The table of a file that is meant, and an account of the rest. */
export function chooseTable(
  file: string,
  { sets, leftOut }: FileContents,
  choice: TableChoice,
): { set: FeatureSet; account: FileAccount; table?: string } {
  const part = formatOfName(unpackedName(file)) === "workbook" ? "sheet" : "layer";
  const wanted = choice.table ?? choice.last?.table;
  const named = sets.find((set) => isNamed(set, wanted, Boolean(choice.table)));
  const isAll = wanted === ALL_TABLES;
  if (choice.table && !named && !isAll) {
    const known = sets.some(({ layer }) => layer) ? `It has: ${namesOf(sets)}.` : "It is one table.";
    throw new UsageError(`${file} has no ${part} named "${choice.table}". ${known}`);
  }
  const [first = { features: [] }, ...rivals] = named ? [named] : likeliest(file, sets, choice);
  if (first.fault) throw new UsageError(first.fault);
  // A workbook's sheets are in an order that someone chose. A GIS file's layers are not.
  if (rivals.length && !isAll && part === "layer")
    throw new UsageError(
      `${file} holds several tables: ${namesOf([first, ...rivals])}. Name one of them with --table.`,
    );
  const isAlike = (set: FeatureSet): boolean => !set.isHidden && areSameColumns(columnsOf(set), columnsOf(first));
  const chosen = sets.filter((set) => set === first || (isAll && isAlike(set)));
  const isOneOfSeveral = sets.length > 1;
  const account: FileAccount = {
    read: isOneOfSeveral ? chosen.map(({ layer = "" }) => layer) : [],
    leftOut: [...leftOut],
    notes: [...new Set(chosen.flatMap(({ notes = [] }) => notes))],
  };
  for (const set of sets.filter((set) => !chosen.includes(set))) {
    const why = set.isHidden ? "hidden" : !set.features.length ? "no table" : undefined;
    const reason = why ?? (isAlike(set) ? "not chosen, though the columns are the same" : "other columns");
    leaveOut(account.leftOut, part, set.layer ?? "", reason);
  }
  for (const { layer, leftOut: rows = [] } of chosen)
    account.leftOut.push(...rows.map((one) => (isAll ? { ...one, reason: `${one.reason}, in "${layer}"` } : one)));
  if (isAll && first.layer) return { set: stacked(chosen, part), account, table: ALL_TABLES };
  return { set: first, account, table: isOneOfSeveral ? first.layer : undefined };
}

/** In any order, letter case or spacing, and but for the columns that reading a file may add. */
export function areSameColumns(some: string[], others: string[]): boolean {
  const keysOf = (names: string[]): string =>
    String(
      names
        .filter((name) => !ADDED.test(name))
        .map(keyOf)
        .sort(),
    );
  return keysOf(some) === keysOf(others);
}

function keyOf(name: string): string {
  return wordsOf(name).join("") || name;
}

/** A sheet that was hidden since the last import is read only if it is asked for. */
function isNamed({ layer, isHidden }: FeatureSet, wanted: string | undefined, mayBeHidden: boolean): boolean {
  if (!layer || !wanted || (isHidden && !mayBeHidden)) return false;
  const plain = (name: string): string => name.trim().normalize().toLowerCase();
  return [layer, formatOfName(layer) ? layer.replace(/\.\w+$/, "") : layer].map(plain).includes(plain(wanted));
}

function namesOf(sets: FeatureSet[]): string {
  return sets.map(({ layer }) => layer).join(", ");
}

/** The visible tables that say where their rows are. A cover sheet may have an address or two, so size decides. */
function likeliest(file: string, sets: FeatureSet[], { country, last }: TableChoice): FeatureSet[] {
  const visible = sets.filter((set) => !set.isHidden);
  const filled = visible.filter(({ features }) => features.length);
  if (!filled.length && visible.length < sets.length) {
    const hidden = quoted(sets.flatMap(({ isHidden, layer = "" }) => (isHidden ? layer : [])));
    throw new UsageError(`${file} shows no table, but hides ${hidden}. To read a hidden sheet, name it with --table.`);
  }
  if (filled.length < 2) return filled.length ? filled : visible.slice(0, 1);
  const known = filled.filter((set) => last && areSameColumns(columnsOf(set), last.columns));
  const located = known.length ? known : filled.filter((set) => saysWhere(set, country));
  const some = located.length ? located : filled;
  const largest = columnsOf(maxBy(some, ({ features }) => features.length) as FeatureSet);
  const alike = some.filter((set) => areSameColumns(columnsOf(set), largest));
  return [...new Set([...alike, ...some])];
}

function saysWhere(set: FeatureSet, country: string): boolean {
  if (set.features.some(({ geometry }) => geometry)) return true;
  const [columns, features] = [columnsOf(set), set.features.slice(0, SAMPLE_ROWS)];
  const sample = features.map((feature) => Object.fromEntries(columns.map((name) => [name, textAt(feature, name)])));
  const position = guessPosition(profileColumns(features, vocabularyOf(country)), false);
  return Object.keys(position).length > 0 || guessAddressColumns(columns, sample, country) !== undefined;
}

/** One table of several, under the first one's headings, with a column that says which each row came from. */
function stacked(sets: FeatureSet[], part: string): FeatureSet {
  const columns = columnsOf(sets[0] as FeatureSet);
  const origin = freeName(part, sets.flatMap(columnsOf));
  const headingOf = (name: string): string =>
    columns.includes(name) ? name : (columns.find((column) => keyOf(column) === keyOf(name)) ?? name);
  const renamed = <T>(row: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [headingOf(name), value]));
  const features = sets.flatMap(({ layer, features }) =>
    features.map(({ properties, unrounded, ...rest }) => ({
      ...rest,
      properties: { ...renamed(properties ?? {}), [origin]: layer },
      unrounded: unrounded && renamed(unrounded),
    })),
  );
  return {
    ...sets[0],
    features,
    columns: [...new Set([...columns, ...sets.flatMap(columnsOf).map(headingOf), origin])],
    hiddenColumns: sets.flatMap(({ hiddenColumns = [] }) => hiddenColumns.map(headingOf)),
  };
}
