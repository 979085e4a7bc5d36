import { type Counted, tally, withRates } from "../../analysis/counts/tally.ts";
import { cellOf, coordinatesOf, valuesIn } from "../../formats/layer/values.ts";
import { remember } from "../../lib/collections.ts";
import { dayIn } from "../../lib/day-in.ts";
import { faultIn } from "../../lib/validate.ts";
import {
  type Counts,
  DEFAULT_PER,
  DIMENSIONS,
  type Dimension,
  LACKING,
  type Measure,
} from "../../model/analysis/counts.ts";
import { UsageError } from "../../model/errors.ts";
import { columnsOf, type LayerColumn, tableNames } from "../../model/layer/layer-columns.ts";
import type { ListedAreaSet } from "../../model/town/areas.ts";
import { databaseTime } from "../../store/analysis/looks.ts";
import { streamFeatures } from "../../store/layers/features.ts";
import { indexOf, type LayerIndex } from "../../store/layers/layer-index.ts";
import type { Cell } from "../../store/layers/sort-rows.ts";
import { readAreaSet } from "../../store/town/areas.ts";
import { townZone } from "../../store/town/town-zone.ts";
import type { Viewer } from "../layers/open-layer.ts";
import { findColumn } from "../layers/query/conditions.ts";
import { type ReadSelection, readSelection, type SelectionParams, typedColumn } from "../layers/query/selection.ts";
import { findAreaSet } from "./layer-statistics.ts";

export interface CountQuestion extends SelectionParams {
  areas?: string;
  by?: string;
  date?: string;
  measure: Measure;
  field?: string;
  /** A rate's base: a column of the areas, or the count of another layer's features in each. */
  perColumn?: string;
  perLayer?: string;
  per?: number;
}

/** A question with its names looked up, and a way to read each row of the layer as it is counted. */
interface Counting {
  asOf: Date;
  selection: ReadSelection;
  index: LayerIndex;
  set?: ListedAreaSet;
  columns: Partial<Record<"by" | "date" | "field", LayerColumn>>;
  rows: number[];
  countedAt(row: number): Counted;
}

const MAX_RECORDS = 250_000;
/** Every zone's offset is a whole number of these. */
const QUARTER_HOUR_MS = 15 * 60_000;

/** Counts, sums or averages the features that pass a filter, by area, category and month. */
export async function countLayer(viewer: Viewer, question: CountQuestion): Promise<Counts> {
  const counting = await prepare(viewer, question);
  const { asOf, selection, set, columns, rows, countedAt } = counting;
  const polygons = set ? (await readAreaSet(viewer.db, set.id)).areas : [];
  const records = rows.map(countedAt);
  const { figures, ...labels } = tally(
    records,
    question.measure,
    polygons.map(({ name }) => name),
  );
  const rate = await rateOf(viewer, question, counting);
  const several = (dimension: Dimension): number => records.filter((record) => record[dimension].length > 1).length;
  const warn = (count: number | undefined, words: string): string[] =>
    count ? [`${words}: ${count.toLocaleString("en")}.`] : [];
  return {
    layer: selection.layer.name,
    asOf: asOf.toISOString(),
    measure: question.measure,
    field: columns.field?.field ?? columns.field?.key ?? null,
    by: columns.by?.key ?? null,
    date: columns.date?.field ?? columns.date?.key ?? null,
    areaSet: set?.name ?? null,
    rate: rate?.label ?? null,
    ...labels,
    figures: rate ? withRates(figures, rate.bases, rate.per) : figures,
    warnings: [
      ...warn(several("area"), "Records that lie where areas overlap, and count in each"),
      ...warn(several("category"), "Records that have several categories, and count in each"),
      ...warn(figures[0]?.withoutValue, `Records that have no number to ${question.measure}, and are left out of that`),
    ],
  };
}

/** The very records behind the figures, or behind those of one area, category or month, with what each was counted as. */
export async function countedRecords(
  viewer: Viewer,
  question: CountQuestion,
  only: Partial<Record<Dimension, string>>,
): Promise<{ columns: string[]; rows: (string | number | null)[][] }> {
  const { selection, index, set, columns, rows, countedAt } = await prepare(viewer, question);
  const isWanted = (counted: Counted): boolean =>
    DIMENSIONS.every((dimension) => only[dimension] === undefined || counted[dimension].includes(only[dimension]));
  if (rows.length > MAX_RECORDS && rows.filter((row) => isWanted(countedAt(row))).length > MAX_RECORDS)
    throw new UsageError(
      `That is over ${MAX_RECORDS.toLocaleString("en")} records. Take one area or month at a time, or export the layer.`,
    );
  const asked = { area: set, category: columns.by, month: columns.date };
  const dimensions = DIMENSIONS.filter((dimension) => asked[dimension]);
  const all = columnsOf(selection.layer);
  const valuesOf = valuesIn(selection.layer, all);
  const own = [
    "id",
    ...dimensions.map((dimension) => `counted_${dimension}`),
    ...(columns.field ? ["counted_value"] : []),
    "longitude",
    "latitude",
  ];
  const table: (string | number | null)[][] = [];
  for await (const batch of streamFeatures(viewer.db, selection)) {
    for (const feature of batch) {
      const counted = countedAt(index.rowOf(feature.id) as number);
      if (!isWanted(counted)) continue;
      const labels = dimensions.map((dimension) => counted[dimension].join("; "));
      table.push([
        feature.id,
        ...labels,
        ...(columns.field ? [counted.value] : []),
        ...(coordinatesOf(feature) ?? [null, null]),
        ...valuesOf(feature).map(cellOf),
      ]);
    }
  }
  return {
    columns: [
      ...own,
      ...tableNames(
        all.map(({ key }) => key),
        own,
      ),
    ],
    rows: table,
  };
}

async function prepare(viewer: Viewer, question: CountQuestion): Promise<Counting> {
  const { db } = viewer;
  const now = await databaseTime(db);
  const asOf = question.asOf && question.asOf < now ? question.asOf : now;
  const selection = await readSelection(viewer, { ...question, asOf });
  const columns = columnsAsked(question, selection.columns);
  const set = question.areas ? await findAreaSet(db, question.areas, asOf) : undefined;
  const index = await indexOf(db, selection.layer);
  const passes = await index.passing(selection.filter);
  const [areas, categories, dates, values] = await Promise.all(
    [set && areaColumnOf(set), columns.by, columns.date, columns.field].map((column) => column && index.cells(column)),
  );
  const monthAt = monthReader(columns.date?.type === "timestamp" ? await townZone(db) : "UTC");
  const countedAt = (row: number): Counted => {
    const [date, value] = [dates?.[row], values?.[row]];
    return {
      area: areas ? labelsIn(areas[row], row < index.lons.length ? LACKING.outside : LACKING.unlocated) : [],
      category: categories ? labelsIn(categories[row], LACKING.category) : [],
      month: dates ? [typeof date === "number" ? monthAt(date) : LACKING.month] : [],
      value: typeof value === "number" ? value : null,
    };
  };
  return { asOf, selection, index, set, columns, rows: [...passes.keys()].filter((row) => passes[row]), countedAt };
}

function columnsAsked({ by, date, field, measure }: CountQuestion, all: LayerColumn[]): Counting["columns"] {
  if ((measure === "count") !== !field)
    throw faultIn("field", field ? "A field goes with a sum or an average." : `Choose the field to ${measure}.`);
  const named = by ? findColumn(by, all) : undefined;
  // 2, 2.0 and two bedrooms are one category.
  const typed = by ? typedColumn(by, all) : undefined;
  const columns = {
    by: typed?.reads === "number" ? typed : named,
    date: date ? typedColumn(date, all) : undefined,
    field: field ? typedColumn(field, all) : undefined,
  };
  if (columns.by && !/text|number/.test(columns.by.type))
    throw faultIn("by", `"${by}" holds dates. Count by its month.`);
  if (columns.date && /text|number/.test(columns.date.type)) throw faultIn("date", `"${date}" does not hold dates.`);
  if (columns.field && columns.field.type !== "number") throw faultIn("field", `"${field}" does not hold numbers.`);
  return columns;
}

/** Polygons that share a name are one area, and their numbers are added up. */
async function rateOf(
  viewer: Viewer,
  question: CountQuestion,
  { set, asOf }: Counting,
): Promise<{ label: string; per: number; bases: Map<string, number> } | undefined> {
  const { perColumn, perLayer, measure } = question;
  if (!perColumn && !perLayer) return undefined;
  if (perColumn && perLayer) throw new UsageError("A rate is by a column of the areas or by another layer, not both.");
  if (!set || measure === "average")
    throw new UsageError("A rate is of a count or a sum in each area. Choose the areas, and no average.");
  const per = question.per ?? DEFAULT_PER[perColumn ? "column" : "layer"];
  const labelOf = (base: string): string => `per ${per.toLocaleString("en")} ${base}`;
  if (perLayer) {
    const { figures } = await countLayer(viewer, { layer: perLayer, asOf, areas: set.name, measure: "count" });
    const inAreas = figures.filter(
      ({ area }) => area !== null && area !== LACKING.outside && area !== LACKING.unlocated,
    );
    return {
      label: labelOf(perLayer),
      per,
      bases: new Map(inAreas.map(({ area, records }) => [area as string, records])),
    };
  }
  const column = set.figures.find((name) => name.toLowerCase() === perColumn?.toLowerCase());
  if (!column) {
    const known = set.figures.length
      ? `It has: ${set.figures.join(", ")}.`
      : "If the file has one, add the file again.";
    throw faultIn("perColumn", `${set.name} has no column of numbers named "${perColumn}". ${known}`);
  }
  const bases = new Map<string, number>();
  const { areas } = await readAreaSet(viewer.db, set.id);
  // An area is not to be divided by the homes of only some of its parts.
  for (const { name, figures } of areas) bases.set(name, (bases.get(name) ?? 0) + (figures?.[column] ?? Number.NaN));
  return { label: labelOf(column), per, bases: new Map([...bases].filter(([, base]) => !Number.isNaN(base))) };
}

function areaColumnOf({ id }: ListedAreaSet): LayerColumn {
  return { key: "area", type: "text", added: { areaSet: id } };
}

function labelsIn(cell: Cell | undefined, lacking: string): string[] {
  return Array.isArray(cell) ? [...new Set(cell)] : [String(cell ?? lacking)];
}

/** A record's own dates are the town's already. A moment, such as when it was first seen, is read on the town's clocks. */
function monthReader(zone: string): (ms: number) => string {
  const months = new Map<number, string>();
  return (ms) =>
    remember(months, Math.floor(ms / QUARTER_HOUR_MS), () => dayIn(zone, new Date(ms)).slice(0, -3).padStart(7, "0"));
}
