import { joinBounds, locationsOf } from "../../model/layer/layer.ts";
import type { Contents, Extra } from "../../model/source/run.ts";
import type { Placed } from "./change-of-place.ts";

export type PinContents = Pick<Contents, "pinned" | "bounds" | "shapes" | "extras">;

/** Counts a feature's pin and shape into a source's contents, or out of them. The bounds only grow. */
export function countPin(contents: PinContents, { geocoding, shape }: Placed, step: 1 | -1): void {
  const locations = locationsOf(geocoding);
  if (!locations.length) return;
  const countExtra = (extra: Extra): void => {
    contents.extras = { ...contents.extras, [extra]: (contents.extras?.[extra] ?? 0) + step };
  };
  contents.pinned += step;
  for (const { lon, lat } of locations) contents.bounds = joinBounds(contents.bounds, [lon, lat, lon, lat]);
  if (locations.length > 1) countExtra("others");
  if (locations.some(({ parcel }) => parcel)) countExtra("parcel");
  if (locations[0]?.blurMetres) countExtra("blur");
  if (!shape) return;

  const { kind, form } = shape;
  if (kind === "own" || kind === "stretch") contents.bounds = joinBounds(contents.bounds, shape.bounds);
  const same = contents.shapes?.find((sort) => sort.kind === kind && sort.form === form);
  const counted = {
    kind,
    form,
    count: (same?.count ?? 0) + step,
    corners: (same?.corners ?? 0) + step * shape.corners,
  };
  contents.shapes = [...(contents.shapes ?? []), counted].filter((sort) => sort !== same && sort.count > 0);
}
