import { SphericalMercator } from "@mapbox/sphericalmercator";
import type { GeoJSONVTFeature } from "@maplibre/geojson-vt";
import { clipPolyline } from "lineclip";
import type { TileAddress } from "../../formats/tiles/vector-tile.ts";
import { polygonsOf } from "../../geocode/index/geometry.ts";
import { storedGazetteer } from "../../ingest/stored-gazetteer.ts";
import { besideGazetteer } from "../../ingest/threads.ts";
import type { Sql } from "../../store/db/database.ts";
import { listReference } from "../../store/town/reference.ts";
import { EXTENT, encodeTile, PLAIN_MAP_MAX_ZOOM } from "./plain-map.ts";

const mercator = new SphericalMercator({ size: EXTENT });
const drawnLots = besideGazetteer(import.meta.url, draw);

/** The boundaries of the town's lots, close up, and nothing else about them. */
export async function lotTile(sql: Sql, tile: TileAddress): Promise<Uint8Array> {
  const isDrawn = tile.z === PLAIN_MAP_MAX_ZOOM && (await listReference(sql)).some(({ role }) => role === "parcels");
  return isDrawn ? drawnLots(sql, tile) : encodeTile("lots", []);
}

async function draw(sql: Sql, { z, x, y }: TileAddress): Promise<Uint8Array> {
  const lots = (await storedGazetteer(sql))?.lots.around(mercator.bbox(x, y, z)) ?? [];
  const features = lots.map(({ geometry }): GeoJSONVTFeature => {
    const rings = polygonsOf(geometry).flatMap((polygon) =>
      polygon.map((ring) => ring.map((corner) => mercator.px(corner, z))),
    );
    const lines = rings.flatMap((ring) =>
      clipPolyline(
        ring.map(([across, down]): [number, number] => [across - x * EXTENT, down - y * EXTENT]),
        [0, 0, EXTENT, EXTENT],
      ),
    );
    return {
      type: 2,
      geometry: lines.map((line) => line.map(([across, down]) => [Math.round(across), Math.round(down)])),
      tags: {},
    };
  });
  return encodeTile(
    "lots",
    features.filter(({ geometry }) => geometry.length),
  );
}
