import { z } from "zod";
import { UsageError } from "../../../model/errors.ts";
import type { Bounds } from "../../../model/layer/bounds.ts";
import type { Layer } from "../../../model/layer/layer.ts";
import { columnsOf, type LayerColumn, typedTwinOf } from "../../../model/layer/layer-columns.ts";
import type { Condition, District, LayerFilter, Selection } from "../../../model/layer/layer-filter.ts";
import type { Near } from "../../../model/layer/near.ts";
import { GEOMETRY_CHOICES } from "../../../model/layer/shape.ts";
import { foldText } from "../../../store/layers/word-pattern.ts";
import { listDistricts } from "../../../store/town/districts.ts";
import { townZone } from "../../../store/town/town-zone.ts";
import { DEFAULT_LOCALE } from "../../../values/locale.ts";
import { openMerged } from "../../inventory/open-merged.ts";
import { openLayer, type Viewer } from "../open-layer.ts";
import { asOf } from "./as-of.ts";

import { findColumn, readConditions } from "./conditions.ts";
import { nearOf } from "./near.ts";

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
  merged: z
    .stringbool("must be yes or no")
    .optional()
    .describe("One row for each business or home, from all its sources"),
  q: text(MAX_TEXT).optional().describe("Words that a feature must have, in any case and with any accents"),
  where: repeated(text(1000)).describe("A column, one of = != < <= > >= ~, and a value, such as price>=1000"),
  district: repeated(text(500)).describe("The name of a district or area that the feature is in, or SET/NAME"),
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
  near: text(MAX_TEXT)
    .optional()
    .describe("Another layer. Only features near one of its own pass, and they gain the near_ columns"),
  within: text(MAX_TEXT)
    .optional()
    .describe("How near, such as 500ft or 0.5mi. By default, 500 ft in the US and 150 m elsewhere"),
  nearWhere: repeated(text(1000)).describe("A condition that the other layer's features must meet"),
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
  const open = params.merged ? openMerged : openLayer;
  const opened = await open(viewer, params.layer, params.asOf);
  const near = await readNear(viewer, opened, params);
  const layer = near ? { ...opened, near } : opened;
  const present = params.asOf ? await open(viewer, params.layer) : layer;
  const columns = columnsOf({ ...layer, parts: [...layer.parts, ...present.parts] });
  const words = [...new Set(params.q?.split(/\s+/).filter(Boolean))];
  if (words.length > MAX_WORDS) throw new UsageError(`Search for ${MAX_WORDS} words at most.`);
  const locale = present.parts[0]?.contents.locale ?? DEFAULT_LOCALE;
  const zone = params.where?.length ? await townZone(viewer.db) : "UTC";
  const filter: LayerFilter = {
    words,
    conditions: [
      ...(params.where ?? []).flatMap((condition) => readConditions(condition, columns, { locale, zone })),
      ...columns.flatMap((column): Condition[] =>
        column.added && "gives" in column.added && column.added.gives === "id"
          ? [{ column, operator: "!=", value: null }]
          : [],
      ),
    ],
    districts: params.district && (await findDistricts(viewer, params.district)),
    polygon,
    bbox,
    pinned,
    geometry,
  };
  return { layer, filter, columns };
}

/** The other layer is opened as this viewer gets it, so nearness tells nobody of a layer that they cannot read. */
async function readNear(
  viewer: Viewer,
  layer: Layer,
  { near, within, nearWhere, asOf }: SelectionParams,
): Promise<Near | undefined> {
  if (near)
    return nearOf(viewer.db, layer, await readSelection(viewer, { layer: near, where: nearWhere, asOf }), within);
  if (within || nearWhere) throw new UsageError("A distance goes with a layer to be near. Name one.");
  return undefined;
}

/** The named column, or the one that holds what its texts mean. */
export function typedColumn(name: string, columns: LayerColumn[]): LayerColumn {
  return typedTwinOf(findColumn(name, columns), columns);
}

/** Those that a viewer is told of. The town's sets of areas are not published with a layer. */
export async function districtsFor({ db, onlyLayers }: Viewer): Promise<(District & { bounds: Bounds })[]> {
  return (await listDistricts(db)).filter(({ role }) => role === "districts" || !onlyLayers);
}

async function findDistricts(viewer: Viewer, names: string[]): Promise<District[]> {
  const all = await listDistricts(viewer.db);
  const told = all.filter(({ role }) => role === "districts" || !viewer.onlyLayers);
  const inFull = ({ file, name }: District): string => `${file}/${name}`;
  const listed = (labels: string[]): string => [...new Set(labels)].slice(0, MAX_NAMED).join(", ");
  return names.flatMap((given) => {
    const wanted = foldText(given.trim());
    const fitting = all.filter((one) =>
      [one.name, inFull(one), `${one.set}/${one.name}`].map(foldText).includes(wanted),
    );
    // A district keeps its bare name when a set of areas has it too.
    const found = fitting.some(({ role }) => role === "districts")
      ? fitting.filter(({ role }) => role === "districts")
      : fitting;
    if (new Set(found.map(({ file }) => file)).size === 1) return found;
    if (found.length) throw new UsageError(`Several districts are named "${given}": ${listed(found.map(inFull))}.`);
    const advice = told.length
      ? `Its districts are: ${listed(told.map(({ name, role, set }) => (role === "areas" ? `${set}/${name}` : name)))}.`
      : "Add its districts to the town's files.";
    throw new UsageError(`"${given}" is not a district of the town. ${advice}`);
  });
}
