import { remember } from "../../lib/collections.ts";
import {
  type Count,
  type Counts,
  DIMENSIONS,
  type Dimension,
  LACKING,
  type Measure,
} from "../../model/analysis/counts.ts";
import { UsageError } from "../../model/errors.ts";

/** A record as it is counted. It has a label at least in each dimension that is asked for, and none in the others. */
export interface Counted extends Record<Dimension, string[]> {
  value: number | null;
}

export const MAX_CATEGORIES = 200;
const MAX_FIGURES = 200_000;
/** A longer gap between two months with records is a mistyped year, and is not filled with empty ones. */
const MAX_EMPTY_MONTHS = 36;

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** The figures for every mix of the dimensions, and for each with the others left out. */
export function tally(
  records: Iterable<Counted>,
  measure: Measure,
  allAreas: string[],
): Pick<Counts, "figures" | "areas" | "categories" | "months"> {
  const sums = new Map<string, Count & { sum: number }>();
  const figureOf = (area: string | null, category: string | null, month: string | null): Count & { sum: number } =>
    remember(sums, `${area ?? "\x01"}\0${category ?? "\x01"}\0${month}`, () => ({
      area,
      category,
      month,
      records: 0,
      value: null,
      withoutValue: 0,
      sum: 0,
    }));
  const seen = new Set<string>();
  figureOf(null, null, null);
  for (const area of allAreas) figureOf(area, null, null);
  for (const record of records) {
    for (const category of record.category) seen.add(category);
    if (seen.size > MAX_CATEGORIES || sums.size > MAX_FIGURES) throw tooMany(seen.size > MAX_CATEGORIES);
    for (const area of [null, ...record.area]) {
      for (const category of [null, ...record.category]) {
        for (const month of [null, ...record.month]) {
          const figure = figureOf(area, category, month);
          figure.records++;
          if (record.value !== null) figure.sum += record.value;
          else if (measure !== "count") figure.withoutValue++;
        }
      }
    }
  }
  const labelsOf = (dimension: Dimension): string[] =>
    [...new Set([...sums.values()].flatMap((figure) => figure[dimension] ?? []))].sort(inOrder);
  for (const month of emptyMonthsAmong(labelsOf("month"))) figureOf(null, null, month);
  const figures = [...sums.values()].map(({ sum, ...figure }) => ({
    ...figure,
    value: measureOf(figure, sum, measure),
  }));
  figures.sort((a, b) => DIMENSIONS.reduce((order, dimension) => order || inOrder(a[dimension], b[dimension]), 0));
  return { figures, areas: labelsOf("area"), categories: labelsOf("category"), months: labelsOf("month") };
}

/** Gives each area's figures their rate. An area whose base is 0, or is not known, has none. */
export function withRates(figures: Count[], bases: Map<string, number>, per: number): Count[] {
  return figures.map((figure) => {
    const base = (figure.area === null ? undefined : bases.get(figure.area)) ?? null;
    return { ...figure, base, rate: base && figure.value !== null ? tidy((figure.value / base) * per) : null };
  });
}

function measureOf({ records, withoutValue }: Count, sum: number, measure: Measure): number | null {
  if (measure === "average") return records > withoutValue ? tidy(sum / (records - withoutValue)) : null;
  return measure === "sum" ? tidy(sum) : records;
}

/** Without the last digits, which are only the noise of adding. */
function tidy(value: number): number {
  return Number(value.toPrecision(14));
}

/** All together first, and what is lacking last. */
function inOrder(a: string | null, b: string | null): number {
  const rankOf = (label: string | null): number =>
    label === null ? -2 : Object.values<string>(LACKING).indexOf(label);
  return a === b ? 0 : rankOf(a) - rankOf(b) || byName(a ?? "", b ?? "");
}

function emptyMonthsAmong(labels: string[]): string[] {
  const numbers = labels
    .filter((label) => /^\d{4}-\d\d$/.test(label))
    .map((label) => Number(label.slice(0, 4)) * 12 + Number(label.slice(5)) - 1);
  return numbers.flatMap((number, at) => {
    const gap = (numbers[at + 1] ?? number) - number - 1;
    const empty = Array.from({ length: gap > MAX_EMPTY_MONTHS ? 0 : Math.max(gap, 0) }, (_, step) => number + step + 1);
    return empty.map(
      (month) => `${String(Math.floor(month / 12)).padStart(4, "0")}-${String((month % 12) + 1).padStart(2, "0")}`,
    );
  });
}

function tooMany(isCategories: boolean): UsageError {
  return new UsageError(
    isCategories
      ? `That field has over ${MAX_CATEGORIES} different values. Count by one that has fewer, or filter the layer.`
      : `That would be over ${MAX_FIGURES.toLocaleString("en")} figures. Leave out the areas, the category or the month.`,
  );
}
