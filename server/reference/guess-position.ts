import type { Country } from "../address/languages/countries.ts";
import { wordsOf } from "../address/tokens.ts";
import { readGeometryCell } from "../formats/read/read-geometry-cell.ts";
import type { Columns } from "../model/town/meanings.ts";
import { bestColumn, type Column } from "./profile-columns.ts";

const AXES = [
  { degrees: /^(lon|lng|long|longitude|longitud|laenge)$/, plane: /^(x|easting|rechtswert)$/ },
  { degrees: /^(lat|latitude|latitud|breite)$/, plane: /^(y|northing|hochwert)$/ },
];
const AROUND_AXIS = /^(point|coord|geo|gps|map)|(dd|wgs84|coord|coordinate)$/g;
const DEGREES = /^-?\d{1,3}[.,]\d{3,}$/;
/** The sample has only the start of a long cell. */
const SHAPE = /^(multi)?(point|linestring|polygon) ?z? ?\(|^\{.*"coordinates"/i;
const MAX_TOWN_DEGREES = 2;

/** The columns that place the rows of a table. Their contents speak only where their names do not, and a country is given. */
export function guessPosition(columns: Column[], hasCrs: boolean, country?: Country): Columns {
  const [lon, lat] = AXES.map(({ degrees, plane }) =>
    bestColumn(columns, ({ name, key, looksLike }) => {
      const rank = (word: string): number => (degrees.test(word) ? (hasCrs ? 4 : 8) : plane.test(word) ? 6 : 0);
      const words = looksLike.words > 0.5 ? [] : wordsOf(name.replace(/([a-z])([A-Z])/g, "$1 $2"));
      return Math.max(rank(key.replace(AROUND_AXIS, "")), ...words.map((word) => rank(word) - 1));
    }),
  );
  // A table of lines may give their middles too.
  const shapes = bestColumn(
    columns,
    ({ cells }) =>
      cells.filter((cell) => /^(multi)?linestring|^\{.*LineString"/i.test(cell)).length > cells.length / 2 && 1,
  );
  if (shapes) return { wkt: shapes.name };
  if (lon && lat) return { lon: lon.name, lat: lat.name };
  const wkt = bestColumn(
    columns,
    ({ cells }) => cells.filter((cell) => SHAPE.test(cell) || readGeometryCell(cell)).length,
  );
  return wkt ? { wkt: wkt.name } : byContents(columns, country);
}

/** AddressBase gives its `X_COORDINATE` and `Y_COORDINATE` on the British National Grid, and does not say so. */
export function standardSystem(columns: Column[], country: string): string | undefined {
  return country === "GB" && columns.some(({ key }) => key === "xcoordinate") ? "EPSG:27700" : undefined;
}

export function liesInCountry({ box }: Country, lon: number, lat: number): boolean {
  return box !== undefined && lon >= box[0] && lat >= box[1] && lon <= box[2] && lat <= box[3];
}

/** The one pair of columns whose values are a small part of the country. */
function byContents(columns: Column[], country: Country | undefined): Columns {
  const axes = columns.flatMap(({ name, cells }) => {
    const values = cells.filter((cell) => DEGREES.test(cell)).map((cell) => Number(cell.replace(",", ".")));
    const [first = Number.NaN] = values;
    const close = values.filter((value) => Math.abs(value - first) < MAX_TOWN_DEGREES);
    return close.length > cells.length / 2 ? { name, first } : [];
  });
  const pairs = axes.flatMap((x) =>
    axes.flatMap((y) =>
      x !== y && country && liesInCountry(country, x.first, y.first) ? { lon: x.name, lat: y.name } : [],
    ),
  );
  return pairs.length === 1 ? (pairs[0] ?? {}) : {};
}
