import type { ExpressionSpecification } from "maplibre-gl";
import type { ColumnSummary } from "../../server/contract/layers.ts";
import { describeApart, type Field } from "./fields.ts";

/** Bright enough for imagery, and apart for colour-blind eyes. */
const DISTINCT = ["#ffd43b", "#ff5c8a", "#3bc9ff", "#ff922b", "#c5a3ff", "#63f2c1", "#c0eb75", "#748ffc"];
/** From low to high. Each is light enough for a dark count to be read on it. */
const RAMP = ["#fff7c2", "#ffd05b", "#ff9442", "#f75d6b", "#c661e0"];
export const HEAT_RAMP = ["#5f3dc4", "#d6336c", "#ff7a29", "#ffd43b", "#fffbe0"];
const OTHER = "#b8c4d0";
const BLANK = "#7d8790";
export const MIXED = "#ffffff";

export interface LegendEntry {
  label: string;
  colour: string;
  count: number;
  /** The text that it stands for, where it is one. */
  value?: string;
}

/** The colours of a field's values, for the legend and for the map. */
export interface Colouring {
  entries: LegendEntry[];
  expression: ExpressionSpecification | string;
}

export function layerColour(index: number): string {
  return DISTINCT[index % DISTINCT.length] as string;
}

export function colouringOf(field: Field, summary: ColumnSummary): Colouring {
  const { entries, expression } = summary.type === "text" ? byValue(summary) : byClass(field, summary);
  return {
    entries: [...entries, ...(summary.blank ? [{ label: "No value", colour: BLANK, count: summary.blank }] : [])],
    expression: ["case", ["has", "pin_mixed"], MIXED, ["has", "pin_value"], expression, BLANK],
  };
}

function byValue({ values, others }: ColumnSummary): Colouring {
  const named = values
    .slice(0, DISTINCT.length)
    .map(({ value, count }, index) => ({ label: value, value, count, colour: layerColour(index) }));
  const rest = values.slice(DISTINCT.length);
  const count = rest.reduce((sum, other) => sum + other.count, others);
  const cases = named.flatMap(({ value, colour }) => [value, colour]);
  const expression = ["match", ["get", "pin_value"], ...cases, OTHER];
  return {
    entries: [...named, ...(rest.length ? [{ label: "Other", colour: OTHER, count }] : [])],
    expression: cases.length ? (expression as ExpressionSpecification) : OTHER,
  };
}

function byClass(field: Field, { classes }: ColumnSummary): Colouring {
  const describe = describeApart(
    field,
    classes.flatMap(({ from, most }) => [from, most]),
  );
  const entries = classes.map(({ from, most, count }, index) => ({
    label: [...new Set([from, most].map(describe))].join(" – "),
    colour: RAMP[Math.round((index * (RAMP.length - 1)) / Math.max(classes.length - 1, 1))] as string,
    count,
  }));
  const steps = classes.flatMap(({ from }, index) => [from, entries[index]?.colour]);
  const expression = ["step", ["get", "pin_value"], BLANK, ...steps];
  return { entries, expression: steps.length ? (expression as ExpressionSpecification) : BLANK };
}
