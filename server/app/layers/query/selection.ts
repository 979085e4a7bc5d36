import { z } from "zod";
import { UsageError } from "../../../model/errors.ts";
import type { Bounds } from "../../../model/layer/bounds.ts";
import { columnsOf, type LayerColumn, typedTwinOf } from "../../../model/layer/layer-columns.ts";
import type { District, LayerFilter, Selection } from "../../../model/layer/layer-filter.ts";
import { GEOMETRY_CHOICES } from "../../../model/layer/shape.ts";
import type { Sql } from "../../../store/db/database.ts";
import { foldText } from "../../../store/layers/word-pattern.ts";
import { listDistricts } from "../../../store/town/districts.ts";
import { townZone } from "../../../store/town/town-zone.ts";
import { DEFAULT_LOCALE } from "../../../values/locale.ts";
import { openLayer, type Viewer } from "../open-layer.ts";
import { asOf } from "./as-of.ts";

import { findColumn, readConditions } from "./conditions.ts";

const MAX_TEXT = 200;
const MAX_WORDS = 12;
const MAX_REPEATS = 100;
const MAX_CORNERS = 200;
const MAX_NAMED = 30;

const text = (length: number): z.ZodString =>
  z
    .string()
    .max(length)
    .regex(/^[^\0]*$/, "must be plain text");

/** A parameter that may be given several times. */
function repeated(item: z.ZodString): z.ZodOptional<z.ZodType<string[]>> {
  return z.preprocess((value) => [value].flat(), z.array(item).max(MAX_REPEATS)).optional();
}

function positions(isWhole: (count: number) => boolean, message: string): z.ZodType<[number, number][], string> {
  return z.string().transform((given, context) => {
    const numbers = given
      .trim()
      .split(/[\s,;]+/)
      .map(Number);
    const pairs = numbers.flatMap((lon, n): [number, number][] => (n % 2 ? [] : [[lon, numbers[n + 1] ?? Number.NaN]]));
    if (isWhole(pairs.length) && pairs.every(([lon, lat]) => Math.abs(lon) <= 180 && Math.abs(lat) <= 90)) return pairs;
    context.addIssue(message);
    return z.NEVER;
  });
}

/** The one filter, as query parameters. Every route that reads a layer's features extends this. */
export const selectionParams = z.object({
  layer: z.string(),
  asOf,
  q: text(MAX_TEXT).optional().describe("Words that a feature must have, in any case and with any accents"),
  where: repeated(text(1000)).describe("A column, one of = != < <= > >= ~, and a value, such as price>=1000"),
  district: repeated(text(500)).describe("The name of a district that the feature is in, or FILE/NAME"),
  polygon: positions(
    (count) => count >= 3 && count <= MAX_CORNERS,
    `must be 3 to ${MAX_CORNERS} corners, as longitude,latitude,longitude,latitude…`,
  )
    .optional()
    .describe("The corners of an area that the feature is in: longitude,latitude,longitude,latitude…"),
  bbox: positions((count) => count === 2, "must be west,south,east,north, in degrees")
    .transform((corners) => corners.flat() as Bounds)
    .refine(([, south, , north]) => south <= north, "must have its south before its north")
    .optional()
    .describe("west,south,east,north"),
  pinned: z.stringbool("must be yes or no").optional().describe("Only features with a pin, or only those without"),
  geometry: z
    .enum(GEOMETRY_CHOICES)
    .optional()
    .describe("Every pin, or every shape with lots too. By default, what each feature came with"),
});

export type SelectionParams = z.output<typeof selectionParams>;

export interface ReadSelection extends Selection {
  /** Those that may be named: the layer's at that time, then any that it has gained since. */
  columns: LayerColumn[];
}

/** Finds the layer, the columns and the districts that the parameters name. */
export async function readSelection(viewer: Viewer, params: SelectionParams): Promise<ReadSelection> {
  const { polygon, bbox, pinned, geometry } = params;
  const layer = await openLayer(viewer, params.layer, params.asOf);
  const present = params.asOf ? await openLayer(viewer, params.layer) : layer;
  const columns = columnsOf({ name: layer.name, parts: [...layer.parts, ...present.parts] });
  const words = [...new Set(params.q?.split(/\s+/).filter(Boolean))];
  if (words.length > MAX_WORDS) throw new UsageError(`Search for ${MAX_WORDS} words at most.`);
  const locale = present.parts[0]?.contents.locale ?? DEFAULT_LOCALE;
  const zone = params.where?.length ? await townZone(viewer.db) : "UTC";
  const filter: LayerFilter = {
    words,
    conditions: params.where?.flatMap((condition) => readConditions(condition, columns, { locale, zone })),
    districts: params.district && (await findDistricts(viewer.db, params.district)),
    polygon,
    bbox,
    pinned,
    geometry,
  };
  return { layer, filter, columns };
}

/** The named column, or the one that holds what its texts mean. */
export function typedColumn(name: string, columns: LayerColumn[]): LayerColumn {
  return typedTwinOf(findColumn(name, columns), columns);
}

async function findDistricts(sql: Sql, names: string[]): Promise<District[]> {
  const all = await listDistricts(sql);
  const inFull = ({ file, name }: District): string => `${file}/${name}`;
  const listed = (labels: string[]): string => [...new Set(labels)].slice(0, MAX_NAMED).join(", ");
  return names.flatMap((given) => {
    const wanted = foldText(given.trim());
    const found = all.filter((district) => [district.name, inFull(district)].map(foldText).includes(wanted));
    if (new Set(found.map(({ file }) => file)).size === 1) return found;
    if (found.length) throw new UsageError(`Several districts are named "${given}": ${listed(found.map(inFull))}.`);
    const advice = all.length
      ? `Its districts are: ${listed(all.map(({ name }) => name))}.`
      : "Add a file of its districts to the reference.";
    throw new UsageError(`"${given}" is not a district of the town. ${advice}`);
  });
}
