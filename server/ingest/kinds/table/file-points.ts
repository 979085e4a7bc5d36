import { vocabularyOf } from "../../../address/vocabulary.ts";
import { middleOf } from "../../../geocode/index/areas.ts";
import type { Point } from "../../../geocode/index/geometry.ts";
import { pointInRecord } from "../../../geocode/locate/page-points.ts";
import { groupBy } from "../../../lib/group-by.ts";
import { UsageError } from "../../../model/errors.ts";
import { guessPosition } from "../../../reference/guess-position.ts";
import { NO_COORDINATES, placeFeatures } from "../../../reference/place-features.ts";
import { profileColumns } from "../../../reference/profile-columns.ts";
import { type FileShapes, geometryIn, shapesInColumn, shapesOf, tidyShapes } from "./file-shapes.ts";
import type { Rows } from "./read-rows.ts";

export interface FilePoints {
  /** One for each row, in longitude and latitude. Left out where the records give theirs as they stand, or have none. */
  points?: (Point | undefined)[];
  isWeighed?: true;
  shapes?: FileShapes;
  notes: string[];
}

/** About a centimetre. */
const SAME_DEGREES = 1e-7;

/**
 * A GIS file's shapes are its word on where things are. A table's coordinates beside an address often come from some
 * other geocoder, so those are only weighed, as a page's are.
 */
export async function pointsOf(rows: Rows, hasAddress: boolean, country: string): Promise<FilePoints> {
  const { file, set, records, reading } = rows;
  const hasShapes = set.features.some(({ geometry }) => geometry);
  const profile = hasShapes ? [] : profileColumns(set.features, vocabularyOf(country));
  const columns = guessPosition(profile, Boolean(reading.crs));
  if (!hasShapes && !Object.keys(columns).length) return { notes: [] };
  const isWeighed = hasAddress && !hasShapes;
  if (columns.wkt) for (const feature of set.features) feature.geometry = geometryIn(feature, columns.wkt);
  const tidied = tidyShapes(set.features);
  try {
    await placeFeatures(file, set, columns, reading.crs);
  } catch (error) {
    if (!isWeighed || reading.crs || !(error instanceof UsageError)) throw error;
    return { notes: [`Only addresses give pins. ${error.message}`] };
  }
  const points = set.features.map(({ geometry }) => (geometry ? middleOf(geometry) : undefined));
  const faults = groupBy(set.features, ({ fault }) => fault ?? NO_COORDINATES);
  faults.delete(NO_COORDINATES);
  const apart = columns.lon ? await shapesInColumn(rows) : undefined;
  const shapes = apart ? apart.shapes : shapesOf(file, set.features);
  const notes = [
    ...[...faults].map(([fault, { length }]) => `Rows whose own point is not used (${fault}): ${length}.`),
    ...tidied,
    ...(apart?.notes ?? []),
  ];
  for (const [at, shape] of shapes?.entries() ?? []) points[at] ??= shape && middleOf(shape);
  if (!isWeighed) return { points, shapes, notes };
  const isNew = (point: Point | undefined, at: number): boolean => {
    // Whole numbers under `x` and `y` are something else.
    if (!point || point.every(Number.isInteger)) return false;
    const [lon = 0, lat = 0] = pointInRecord(records[at] ?? {}) ?? [];
    return Math.hypot(lon - point[0], lat - point[1]) > SAME_DEGREES;
  };
  return points.some(isNew) ? { points, isWeighed, shapes, notes } : { shapes, notes };
}
