import type { Figure, Statistics } from "../../model/analysis/statistics.ts";

interface Table {
  columns: string[];
  rows: (string | number | null)[][];
}

/** The statistics as tables to download. */
export const SHEETS: Record<"figures" | "outliers" | "left-out", (statistics: Statistics) => Table> = {
  figures: figuresOf,
  outliers: ({ outliers }) => ({
    columns: "month area group value low_fence high_fence address id source url".split(" "),
    rows: outliers.map(({ month, area, group, value, fences, address, id, source, url }) => [
      ...[month, area, group, value, ...fences],
      ...[address, id, source, url],
    ]),
  }),
  "left-out": ({ leftOut }) => {
    const columns = ["month", "area", "group", "written", "why", "address", "id", "source", "url"] as const;
    return { columns: [...columns], rows: leftOut.map((one) => columns.map((column) => one[column])) };
  },
};

/** A month with no figures still has a row, so that a gap shows in a spreadsheet's chart. */
function figuresOf({ periods, figures, asOf, currency, per, timezone }: Statistics): Table {
  const rows = periods.flatMap(({ month, coverage, notCrawled, incomplete }) => {
    const rowOf = ({ area, group, count, q1, median, q3, hidden, leftOut }: Partial<Figure>): Table["rows"][number] =>
      [
        ...[month, area, area && (group ?? "(all)"), count, q1, median, q3, hidden ? "too few" : null],
        ...[coverage, notCrawled.join("; "), incomplete.join("; "), asOf],
        ...[leftOut?.outlier, leftOut?.otherTerms, leftOut?.noValue, currency, per, timezone],
      ].map((cell) => cell ?? null);
    const ofMonth = figures.filter((figure) => figure.month === month);
    return (ofMonth.length ? ofMonth : [{}]).map(rowOf);
  });
  const columns = `month area group count q1 median q3 hidden coverage not_crawled incomplete as_of
    left_out_outliers left_out_other_terms left_out_no_value currency per time_zone`;
  return { columns: columns.split(/\s+/), rows };
}
