import { SphericalMercator } from "@mapbox/sphericalmercator";
import { GeoJSONVT, type GeoJSONVTFeature } from "@maplibre/geojson-vt";
import { fromGeojsonVt } from "@maplibre/vt-pbf";
import type { Feature } from "geojson";
import KDBush from "kdbush";
import type { TileAddress } from "../../formats/tiles/vector-tile.ts";
import { besidePlainMap } from "../../ingest/threads.ts";
import type { Sql } from "../../store/db/database.ts";
import { doorPoints } from "../../store/town/door-points.ts";
import { perRevision } from "../../store/town/per-revision.ts";
import { listReference, loadReference } from "../../store/town/reference.ts";

/** Closer views stretch these tiles, which hold every door. */
export const PLAIN_MAP_MAX_ZOOM = 16;
/** Further out, a tile holds one door for each square of this many units, whatever the size of the town. */
const DOOR_CELL = 24;
export const EXTENT = 4096;
const BUFFER = 128;

const mercator = new SphericalMercator({ size: EXTENT });
const outlineOf = perRevision(indexOutline);
const doorsOf = perRevision(indexDoors);

/** A vector tile of the town's streets, areas and places, or of its doors. Each part is read when it is first drawn. */
export const plainTile = besidePlainMap(import.meta.url, draw);

async function draw(sql: Sql, part: "outline" | "doors", tile: TileAddress): Promise<Uint8Array> {
  const { z, x, y } = tile;
  return encodeTile(
    part,
    part === "doors" ? await doorsIn(sql, tile) : ((await outlineOf(sql)).getTile(z, x, y)?.features ?? []),
  );
}

/** From afar, doors are drawn only for a town that has no centrelines to show its shape. */
async function doorsIn(sql: Sql, { z, x, y }: TileAddress): Promise<GeoJSONVTFeature[]> {
  const isClose = z === PLAIN_MAP_MAX_ZOOM;
  if (!isClose && (await listReference(sql)).some(({ role }) => role === "centrelines")) return [];
  const { index, lons, lats, numbers } = await doorsOf(sql);
  const [west, north] = mercator.ll([x * EXTENT - BUFFER, y * EXTENT - BUFFER], z);
  const [east, south] = mercator.ll([(x + 1) * EXTENT + BUFFER, (y + 1) * EXTENT + BUFFER], z);
  const cell = isClose ? 1 : DOOR_CELL;
  const drawn = new Map<number, GeoJSONVTFeature>();
  for (const door of index.range(west, south, east, north)) {
    const pixel = mercator.px([lons[door], lats[door]] as [number, number], z);
    const [across, down] = [pixel[0] - x * EXTENT, pixel[1] - y * EXTENT];
    const key = Math.floor(across / cell) * 2 * EXTENT + Math.floor(down / cell);
    if (!drawn.has(key))
      drawn.set(key, { type: 1, geometry: [[across, down]], tags: isClose ? { number: numbers[door] } : {} });
  }
  return [...drawn.values()];
}

export function encodeTile(name: string, features: GeoJSONVTFeature[]): Uint8Array {
  return fromGeojsonVt({ [name]: { features } }, { version: 2, extent: EXTENT });
}

interface DoorIndex {
  index: KDBush;
  lons: number[];
  lats: number[];
  numbers: string[];
}

async function indexDoors(sql: Sql): Promise<DoorIndex> {
  const [lons, lats, numbers]: [number[], number[], string[]] = [[], [], []];
  for await (const batch of doorPoints(sql)) {
    for (const [lon, lat, number] of batch) {
      lons.push(lon);
      lats.push(lat);
      numbers.push(number ?? "");
    }
  }
  const index = new KDBush(lons.length);
  for (const [door, lon] of lons.entries()) index.add(lon, lats[door] as number);
  index.finish();
  return { index, lons, lats, numbers };
}

async function indexOutline(sql: Sql): Promise<GeoJSONVT> {
  const layers = (await loadReference(sql, ["centrelines", "districts", "limit", "places"]))?.layers ?? [];
  const features = layers.flatMap(({ role, entries }) =>
    entries.map(
      ({ geometry, attributes }): Feature => ({
        type: "Feature",
        geometry,
        properties: { role, name: (role === "centrelines" ? attributes.street : attributes.name) ?? "" },
      }),
    ),
  );
  return new GeoJSONVT(
    { type: "FeatureCollection", features },
    { maxZoom: PLAIN_MAP_MAX_ZOOM, tolerance: 2, extent: EXTENT, buffer: BUFFER },
  );
}
