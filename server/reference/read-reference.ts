import { basename } from "node:path";
import { vocabularyOf } from "../address/vocabulary.ts";
import { withLastEncoding } from "../formats/read/decode-file.ts";
import type { FeatureSet } from "../formats/read/feature-set.ts";
import { readFeatures } from "../formats/read/read-features.ts";
import { mainFiles } from "../formats/read/side-files.ts";
import { UsageError } from "../model/errors.ts";
import { describeLeftOut } from "../model/source/file-account.ts";
import { titleOfSet } from "../model/town/areas.ts";
import type { Columns } from "../model/town/meanings.ts";
import type { Overrides, ReferenceLayer, ReferenceRole, Town } from "../model/town/reference.ts";
import { localeIn } from "../values/locale.ts";
import { figuresOf, guessFigures } from "./guess-areas.ts";
import { guessColumns, guessLotRole, guessRole } from "./guess-layer.ts";
import { guessPosition, standardSystem } from "./guess-position.ts";
import { warnOfOwners } from "./lots/guess-owners.ts";
import { makeEntries } from "./make-entries.ts";
import { overlay } from "./meanings.ts";
import { placeFeatures } from "./place-features.ts";
import { type Column, profileColumns } from "./profile-columns.ts";
import { type Remembered, readingOf, withRemembered } from "./remember.ts";
import { warnOfUnused } from "./unused-columns.ts";

export interface ReferenceOptions extends Overrides {
  town: Town;
  /** Overrides by a file's base name, or by `file#layer`. They outrank the ones for all files. */
  files?: Record<string, Overrides>;
  /** The names of layers that are not to be read, as `file#layer`. */
  leaveOut?: string[];
  /** The layers that are stored already. A new copy of one is read as that was. */
  stored?: Remembered[];
  /** With this, a layer that is readable but of no use is reported and left out, so long as another is of use. */
  onSkipped?: (message: string) => void;
}

export type InspectedLayer = { name: string; profile: Column[] } & (
  | { layer: ReferenceLayer; fault?: undefined }
  | { layer?: undefined; fault: UsageError }
);

class UselessLayerError extends UsageError {}

/** Reads the town's files, and works out the role of each layer in them and the meaning of its columns. */
export async function readReference(paths: string[], options: ReferenceOptions): Promise<ReferenceLayer[]> {
  const layers: ReferenceLayer[] = [];
  const useless: UselessLayerError[] = [];
  for await (const { layer, fault } of inspectReference(paths, options)) {
    if (layer) layers.push(layer);
    else if (fault instanceof UselessLayerError) useless.push(fault);
    else throw fault;
  }
  if (useless[0] && (layers.length === 0 || !options.onSkipped)) throw useless[0];
  for (const { message } of useless) options.onSkipped?.(message);
  return layers;
}

/** Each layer of the files, with what was made of it or why nothing could be. */
export async function* inspectReference(paths: string[], options: ReferenceOptions): AsyncIterable<InspectedLayer> {
  for (const path of mainFiles(paths)) {
    const { crs, encoding } = readingOf(basename(path), options.stored);
    yield* await withLastEncoding(encoding, (encoding) =>
      surveyFile(path, options, { crs, ...(encoding && { encoding }) }),
    );
  }
}

async function surveyFile(path: string, options: ReferenceOptions, reading: Overrides): Promise<InspectedLayer[]> {
  const file = basename(path);
  const locale = localeIn(options.town.country);
  const { sets, leftOut } = await readFeatures(path, { ...reading, ...overridesFor(options, file, file), locale });
  for (const files of leftOut) options.onSkipped?.(`${file}: ${describeLeftOut(files)}`);
  if (sets.length === 0) {
    const fault = new UselessLayerError(`${file} holds no layer of points, lines or areas. Check the file.`);
    return [{ name: file, profile: [], fault }];
  }
  const inspected: InspectedLayer[] = [];
  for (const set of sets) {
    const name = sets.length > 1 ? `${file}#${set.layer}` : file;
    if (options.leaveOut?.includes(name)) continue;
    const profile = profileColumns(set.features, vocabularyOf(options.town.country));
    const given = { ...reading, ...overridesFor(options, file, name) };
    const { overrides, said } = withRemembered(given, name, profile, options.stored);
    try {
      if (set.fault) throw new UselessLayerError(set.fault);
      if (set.isHidden && !options.files?.[name]?.role)
        throw new UselessLayerError(
          `${name} is a hidden sheet. Say what it holds with a mapping file, to have it read.`,
        );
      const layer = await readLayer(name, set, profile, options.town, overrides, said?.role);
      inspected.push({ name, profile, layer: { ...layer, ...(name !== file && { file }), ...(said && { said }) } });
    } catch (fault) {
      if (!(fault instanceof UsageError)) throw fault;
      inspected.push({ name, profile, fault });
    }
  }
  return inspected;
}

function overridesFor(options: ReferenceOptions, file: string, layer: string): Overrides {
  const all = [options, options.files?.[file], options.files?.[layer]];
  const { role, name, crs, encoding }: Overrides = Object.assign({}, ...all);
  const columns = Object.assign({}, ...all.map((overrides) => overrides?.columns));
  return { columns, ...(role && { role }), ...(name && { name }), ...(crs && { crs }), ...(encoding && { encoding }) };
}

async function readLayer(
  name: string,
  set: FeatureSet,
  profile: Column[],
  town: Town,
  overrides: Overrides,
  saidRole: ReferenceRole | undefined,
): Promise<ReferenceLayer> {
  const { features } = set;
  if (features.length === 0) throw new UselessLayerError(`${name} has no rows. Check that it is the right file.`);
  const vocabulary = vocabularyOf(town.country);
  const [country] = vocabulary.countries;
  const given = checkedColumns(name, overrides.columns ?? {}, profile);
  const hasGeometry = features.some(({ geometry }) => geometry);
  const position = hasGeometry ? {} : guessPosition(profile, overrides.crs !== undefined, country);
  const { lon, lat, wkt } = { ...position, ...given };
  const crs = overrides.crs ?? standardSystem(profile, town.country);
  await placeFeatures(name, set, given.lon ? { lon, lat } : { lon, lat, wkt }, crs, country);
  const columns = profile.filter((column) => ![lon, lat, wkt].includes(column.name));
  const layer = { title: name, features, columns, townName: town.name, vocabulary };
  const meant = overrides.role ?? (given.number || given.address ? "doors" : overrides.name ? "areas" : undefined);
  // What was once taken for doors alone may hold lots too.
  const role =
    saidRole ?? (meant && meant !== "doors" ? meant : (guessLotRole(layer, given) ?? meant ?? guessRole(layer)));
  if (!hasGeometry && !(wkt || (lon && lat)) && role !== "owners") {
    const flags = "--columns lon=NAME,lat=NAME (for an assessor's table, --columns parcel=NAME,owner=NAME)";
    throw useless(name, "has no coordinates", flags, profile);
  }
  if (!role)
    throw useless(name, "has no columns that look like addresses, streets or names", "--role and --columns", profile);
  const all = Object.entries(overlay({ ...position, ...guessColumns(layer, role) }, given));
  const chosen = Object.fromEntries(all.filter(([, column]) => column));
  const locale = localeIn(town.country);
  const figures = role === "areas" || role === "districts" ? guessFigures(columns, Object.values(chosen), locale) : [];
  const { entries, rejected } = makeEntries(features, role, chosen, town, (feature) => ({
    // With no column of names, as in a file of flood zones alone, to be in any polygon is to be in the set.
    ...(role === "areas" && !chosen.name && { name: titleOfSet(name, overrides.name) }),
    ...figuresOf(feature, figures, locale),
  }));
  if (entries.length === 0) {
    throw useless(
      name,
      `was read as ${role}, but no row will do (${rejected[0]?.reason})`,
      "--role and --columns",
      profile,
    );
  }
  const passedOver = (set.leftOut ?? []).map(({ reason, count, names: [line] }) => ({
    reason,
    count,
    example: line ? `row ${line}` : "an unknown feature",
  }));
  const warnings = [...warnOfUnused(columns, role, chosen, vocabulary), ...warnOfOwners(chosen)];
  return {
    name,
    role,
    columns: chosen,
    entries,
    rejected: [...passedOver, ...rejected],
    ...(warnings.length && { warnings }),
    ...(figures.length && { figures }),
  };
}

function checkedColumns(name: string, given: Columns, profile: Column[]): Columns {
  const checked = Object.entries(given).map(([meaning, wanted]) => {
    const column =
      profile.find((known) => known.name === wanted) ??
      profile.find((known) => known.name.toLowerCase() === wanted.toLowerCase());
    if (wanted && !column) throw new UsageError(`${name} has no column "${wanted}". ${listColumns(profile)}`);
    return [meaning, column?.name ?? ""];
  });
  return Object.fromEntries(checked);
}

function useless(name: string, fault: string, flags: string, profile: Column[]): UselessLayerError {
  return new UselessLayerError(
    `${name} ${fault}. Say what it holds with ${flags}, or in a mapping file. ${listColumns(profile)}`,
  );
}

function listColumns(profile: Column[]): string {
  const names = profile.map(({ name }) => name.replace(/\p{C}/gu, "").slice(0, 40));
  return names.length ? `Its columns are: ${names.slice(0, 40).join(", ")}.` : "It has no columns.";
}
