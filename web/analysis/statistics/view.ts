import { type Figure, OTHER_ROWS, type Period, type Statistics } from "../../../server/model/analysis/statistics.ts";
import { labelOf } from "../../../server/model/layer/label.ts";

/** The part of the statistics that is on screen. */
export interface View {
  statistics: Statistics;
  period: Period;
  /** The chosen group's figures, for every area and month. */
  figures: Figure[];
  /** The area in focus. With none, it is the whole layer. */
  area?: string;
  format(value: number): string;
}

const COARSE_FROM = 100;

export function viewOf(statistics: Statistics, chosen: { month?: string; group?: string; area?: string }): View {
  const { periods, groups, areas, currency } = statistics;
  const group = groups.find((name) => name === chosen.group) ?? null;
  const period = periods.find(({ month }) => month === chosen.month) ?? periods.findLast(({ units }) => units > 0);
  const money = currency ? ({ style: "currency", currency } as const) : {};
  return {
    statistics,
    period: period ?? (periods[0] as Period),
    figures: statistics.figures.filter((figure) => figure.group === group),
    area: areas.find((name) => name === chosen.area),
    format: (value) =>
      value.toLocaleString("en", { ...money, maximumFractionDigits: Math.abs(value) < COARSE_FROM ? 2 : 0 }),
  };
}

/** The figure of the area in focus. */
export function focusIn({ figures, area }: View, month: string): Figure | undefined {
  return figures.find(
    (one) => one.month === month && (area ? one.row === "area" && one.area === area : one.row === "all"),
  );
}

export function focusName({ area }: View): string {
  return area ?? OTHER_ROWS.all;
}

export function monthName(month: string): string {
  return new Date(`${month}-15`).toLocaleDateString("en-US", { month: "short", year: "numeric" });
}

/** What a month lacks, if anything. */
export function gapOf({ coverage, notCrawled, incomplete }: Period): string {
  if (coverage === "none") return "No source was crawled.";
  const named = (sources: string[], fate: string): string[] =>
    sources.length ? [`${fate}: ${sources.map(labelOf).join(", ")}.`] : [];
  return [...named(notCrawled, "Not crawled"), ...named(incomplete, "Crawled only in part")].join(" ");
}
