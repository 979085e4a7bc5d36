import { latOf, lonOf } from "../../formats/tiles/vector-tile.ts";
import type { Bounds } from "../../model/layer/bounds.ts";
import type { GeometryChoice } from "../../model/layer/shape.ts";
import type { LayerIndex } from "../../store/layers/layer-index.ts";

/** Around all the pins and shapes of the rows that pass. */
export async function extentOf(
  index: LayerIndex,
  passes: Uint8Array,
  geometry?: GeometryChoice,
): Promise<Bounds | null> {
  let [west, south, east, north] = [180, 90, -180, -90];
  function reach(lon: number, lat: number): void {
    west = Math.min(west, lon);
    south = Math.min(south, lat);
    east = Math.max(east, lon);
    north = Math.max(north, lat);
  }
  const spots = await index.spots();
  const isShown = spots.passing(passes);
  spots.lons.forEach((lon, spot) => void (isShown[spot] && reach(lon, spots.lats[spot] as number)));
  for (const { row, left, top, right, bottom } of (await index.shapes(geometry)).shapes) {
    if (!passes[row]) continue;
    reach(lonOf(left), latOf(top));
    reach(lonOf(right), latOf(bottom));
  }
  return west <= east ? [west, south, east, north] : null;
}
