import { type Counts, DIMENSIONS } from "../../model/analysis/counts.ts";

/** The figures as a table. The rows of totals say so, so that a pivot table can leave them out. */
export function sheetOfCounts(counts: Counts): { columns: string[]; rows: (string | number | null)[][] } {
  const { measure, field, rate, asOf, figures } = counts;
  const asked = { area: counts.areaSet, category: counts.by, month: counts.date };
  const dimensions = DIMENSIONS.filter((dimension) => asked[dimension]);
  const isCount = measure === "count";
  return {
    columns: [
      ...dimensions,
      "records",
      ...(isCount ? [] : [`${measure} of ${field}`, "without_value"]),
      ...(rate ? ["base", `rate ${rate}`] : []),
      "is_total",
      "as_of",
    ],
    rows: figures.map((figure) => [
      ...dimensions.map((dimension) => figure[dimension] ?? "(all)"),
      figure.records,
      ...(isCount ? [] : [figure.value, figure.withoutValue]),
      ...(rate ? [figure.base ?? null, figure.rate ?? null] : []),
      dimensions.some((dimension) => figure[dimension] === null) ? "yes" : "no",
      asOf,
    ]),
  };
}
