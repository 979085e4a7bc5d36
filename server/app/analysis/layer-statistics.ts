import { fieldNamed } from "../../analysis/register/columns.ts";
import { coverageOf, sightVersions } from "../../analysis/statistics/months.ts";
import { type Observation, observeUnits } from "../../analysis/statistics/observe.ts";
import { tabulate } from "../../analysis/statistics/tabulate.ts";
import { ANALYSING, inPool } from "../../ingest/threads.ts";
import { groupBy } from "../../lib/group-by.ts";
import { faultIn } from "../../lib/validate.ts";
import type { Period, Statistics } from "../../model/analysis/statistics.ts";
import { NotFoundError, UsageError } from "../../model/errors.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { AreaSet, ListedAreaSet } from "../../model/town/areas.ts";
import { listLinks } from "../../store/analysis/links.ts";
import { readHistory } from "../../store/analysis/listings.ts";
import { databaseTime, listLooks } from "../../store/analysis/looks.ts";
import type { Sql } from "../../store/db/database.ts";
import { getRun } from "../../store/runs/runs.ts";
import { listAreaSets, readAreaSet } from "../../store/town/areas.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { type Basis, basisOf, onBasis } from "../../values/terms.ts";
import { openLayer } from "../layers/open-layer.ts";
import { countryOf, fieldsOf } from "./layers.ts";

export interface StatisticsQuestion {
  layer: string;
  field: string;
  groupBy?: string;
  /** One of the town's files that has polygons. By default its districts, if it has any. */
  areas?: string;
  asOf?: Date;
  minCount: number;
  keepOutliers: boolean;
}

/** Everything that goes into a figure is read as it stood at one moment: runs, pins, links and polygons. */
export const layerStatistics = inPool(import.meta.url, workOut, ANALYSING);

async function workOut(sql: Sql, question: StatisticsQuestion): Promise<Statistics> {
  const now = await databaseTime(sql);
  const asOf = question.asOf && question.asOf < now ? question.asOf : now;
  const layer = await openLayer({ db: sql }, question.layer, asOf);
  if (!layer.parts.length) throw new UsageError(`${layer.name} had published nothing by ${asOf.toISOString()}.`);
  const field = fieldNamed(question.field, fieldsOf(layer));
  const grouping = question.groupBy ? fieldNamed(question.groupBy, fieldsOf(layer)) : undefined;
  const areaSet = await areaSetNamed(sql, question.areas, asOf);
  const looks = await listLooks(sql, layer);
  const timezone = await townZone(sql);
  const versions = sightVersions(await readHistory(sql, layer), looks, timezone);
  const observations = observeUnits(versions, await listLinks(sql, { asOf }), field, await countryOf(sql));
  if (observations.length && !observations.some(({ amount }) => amount)) {
    throw faultIn("field", `No value of "${field}" is a number. Choose a field that holds prices, sizes or scores.`);
  }
  const byMonth = groupBy(observations, ({ month }) => month);
  const basis = basisOf(observations.flatMap(({ amount }) => amount ?? []));
  const { isOverlapping, ...tables } = tabulate(observations, {
    ...question,
    field,
    basis,
    areaSet,
    groupBy: grouping,
  });
  const overlap = isOverlapping
    ? ["Some areas overlap. A unit counts in each that holds it, so their counts do not add up."]
    : [];
  return {
    layer: layer.name,
    field,
    currency: basis.currency ?? null,
    per: basis.per ?? null,
    timezone,
    groupBy: grouping ?? null,
    areaSet: areaSet?.name ?? null,
    asOf: asOf.toISOString(),
    minCount: question.minCount,
    periods: coverageOf(looks, asOf, timezone).map((period) => ({
      ...period,
      ...countsOf(byMonth.get(period.month) ?? [], basis),
    })),
    ...tables,
    warnings: [...overlap, ...(await volatileWarnings(sql, layer, field))],
  };
}

export async function areaSetNamed(sql: Sql, name: string | undefined, asOf?: Date): Promise<AreaSet | undefined> {
  const set = await findAreaSet(sql, name, asOf);
  return set && readAreaSet(sql, set.id);
}

/** By its own name or its file's. */
export async function findAreaSet(sql: Sql, name: string | undefined, asOf?: Date): Promise<ListedAreaSet | undefined> {
  const sets = await listAreaSets(sql, asOf);
  const isNamed = ({ name: file, title }: ListedAreaSet): boolean =>
    [file, file.replace(/\.\w+$/, ""), title].some((form) => form.toLowerCase() === name?.toLowerCase());
  const set = sets.find((one) => (name ? isNamed(one) : one.role === "districts"));
  if (set || !name) return set;
  const known = sets.length ? `There are: ${sets.map((one) => one.name).join(", ")}.` : "There are none.";
  throw new NotFoundError(
    `No file of areas was named "${name}" at that date. ${known} Add one with \`reference add\`.`,
  );
}

function countsOf(
  units: Observation[],
  basis: Basis,
): Pick<Period, "listings" | "units" | "withoutValue" | "converted"> {
  return {
    listings: units.reduce((sum, unit) => sum + unit.listings, 0),
    units: units.length,
    withoutValue: units.filter(({ amount }) => !amount).length,
    converted: units.filter(({ amount }) => amount && "converted" in onBasis(amount, basis)).length,
  };
}

async function volatileWarnings(sql: Sql, { parts }: Layer, field: string): Promise<string[]> {
  const runs = await Promise.all(parts.map(({ runId }) => getRun(sql, runId)));
  return runs
    .filter(({ settings }) => settings.volatile?.includes(field))
    .map(({ source }) => `${source} has "${field}" as volatile, so its changes have no history and are not counted.`);
}
