import { type Count, type Counts, type Dimension, LACKING } from "../../../server/model/analysis/counts.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { monthName } from "../statistics/view.ts";

export type Where = Partial<Record<Dimension, string>>;

export interface CountsView {
  counts: Counts;
  /** As in "Sum of fee". */
  title: string;
  /** The area in focus. */
  area?: string;
  /** What was asked for, in the order area, month, category. */
  axes: Axis[];
  at(where: Where): Count | undefined;
  format(value: number): string;
}

export interface Axis {
  dimension: Dimension;
  title: string;
  labels: string[];
  nameOf(label: string): string;
}

const COARSE_FROM = 100;

export function countsViewOf(counts: Counts, area?: string): CountsView {
  const { layer, measure, field, areas, months, categories, areaSet, by, date } = counts;
  const keyOf = (where: Partial<Record<Dimension, string | null>>): string =>
    JSON.stringify([where.area, where.category, where.month]);
  const figures = new Map(counts.figures.map((figure) => [keyOf(figure), figure]));
  const axes: (Axis | false)[] = [
    areaSet !== null && { dimension: "area", title: "Area", labels: areas, nameOf: String },
    date !== null && {
      dimension: "month",
      title: "Month",
      labels: months,
      nameOf: (month) => (month === LACKING.month ? month : monthName(month)),
    },
    by !== null && { dimension: "category", title: labelOf(by), labels: categories, nameOf: String },
  ];
  return {
    counts,
    title: field ? `${labelOf(measure)} of ${labelOf(field).toLowerCase()}` : labelOf(layer),
    area: areas.find((name) => name === area),
    axes: axes.filter((axis) => axis !== false),
    at: (where) => figures.get(keyOf(where)),
    format: (value) => value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < COARSE_FROM ? 2 : 0 }),
  };
}
