import { type RawFeature, textAt } from "../formats/read/feature-set.ts";
import { FIGURE_MARK } from "../model/town/areas.ts";
import { readAmount } from "../values/read-amount.ts";
import { bestColumn, type Column } from "./profile-columns.ts";

/** Areas that a town draws for some purpose, and by which nobody gives an address. */
export const AREAS_TITLE =
  /zoning|zoneamento|overlay|flood|fema|wetland|precinct|census|tract|block ?group|\bbeats?\b|catchment|watershed|land ?use|voting|election/;
const NAMES_AREA =
  /zon(e|ing|a)|ward|precinct|prec$|district|dist$|tract|beat|sector|geoid|class|type|label|name|^nom|code|^area$/;
const OF_DRAWING =
  /^(objectid|fid|gid|oid|ogcfid|rowid|globalid|uuid|guid)\d*$|^(shape|st)(st)?(area|len(gth?)?)|perimeter|colou?r|created|edit|date/;
const MEASURE = /pop|homes|hous|units|total|count|acres|sqft|sqmi|income|area$|voters|domicil/;
const MAX_FIGURES = 40;

/** The column that says which area each polygon is: `C-1`, `Ward 3`, `AE`. */
export function guessAreaName(columns: Column[], title: string): Column | undefined {
  const words = title
    .split(" ")
    .filter(({ length }) => length > 3)
    .map((word) => word.slice(0, 4));
  return bestColumn(columns, ({ key, filled, looksLike, cells, variety }) => {
    const isNumber = looksLike.number > 0.9;
    if (
      OF_DRAWING.test(key) ||
      cells.some((cell) => /^https?:|^-?\d+\.\d{3}/.test(cell)) ||
      (isNumber && MEASURE.test(key))
    )
      return false;
    const isAlike = cells.length > 2 && variety * filled * cells.length < 1.5;
    const hints =
      Number(NAMES_AREA.test(key)) +
      Number(words.some((word) => key.includes(word))) +
      Number(/name|label|^nom/.test(key)) / 2;
    return !isAlike && hints + filled * 2 + (isNumber ? 0 : 0.4);
  });
}

/** The columns that hold a number for each area, such as its homes, by which counts can be rates. */
export function guessFigures(columns: Column[], taken: (string | undefined)[], locale: string): string[] {
  const isFigure = ({ name, key, cells, filled }: Column): boolean =>
    filled > 0 &&
    !taken.includes(name) &&
    !OF_DRAWING.test(key) &&
    !/id$|code$|fips|zip/.test(key) &&
    cells.every((cell) => !cell || figureIn(cell, name, locale) !== undefined);
  return columns
    .filter(isFigure)
    .map(({ name }) => name)
    .slice(0, MAX_FIGURES);
}

/** A feature's figures, as attributes. */
export function figuresOf(feature: RawFeature, figures: string[], locale: string): Record<string, string> {
  return Object.fromEntries(
    figures.flatMap((name) => {
      const given = feature.properties?.[name];
      const value = typeof given === "number" ? given : figureIn(textAt(feature, name), name, locale);
      return Number.isFinite(value) ? [[FIGURE_MARK + name, String(value)]] : [];
    }),
  );
}

function figureIn(text: string, name: string, locale: string): number | undefined {
  return /^-?[\d., ]+$/.test(text) ? readAmount(text, { name, locale })?.value : undefined;
}
