import { locationsOf, pinOf } from "../../model/layer/layer.ts";
import type { ShapeFacts } from "../../model/layer/shape.ts";
import type { StoredRecord, VersionChange } from "../../model/source/run.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";

export type Placed = Pick<StoredRecord, "geocoding" | "shape">;

// About ten centimetres.
const SAME_DEGREES = 1e-6;
/** Rounding its corners changes an outline's length by less than this share. */
const SAME_LENGTH_SHARE = 1e-3;

/** What has become of a feature's pin and shape, if anything. */
export function changeOfPlace(now: Placed, before: Placed): VersionChange | undefined {
  const [pin, oldPin] = [pinOf(now.geocoding), pinOf(before.geocoding)];
  const moved = pin && oldPin ? Math.hypot(pin[0] - oldPin[0], pin[1] - oldPin[1]) > SAME_DEGREES : pin !== oldPin;
  if (moved || (before.shape?.kind === "own" && !isAlike(now.shape, before.shape))) return "moved";
  if (verdictOf(now.geocoding) !== verdictOf(before.geocoding)) return "changed";
  return coverOf(now) === coverOf(before) ? undefined : "redrawn";
}

/** Whether a shape is the same on the ground, though it was saved by another program or in another system. */
function isAlike(now: Placed["shape"], { form, bounds, outline: [length, ...middle] }: ShapeFacts): boolean {
  if (now?.kind !== "own" || now.form !== form) return false;
  const [newLength, ...newMiddle] = now.outline;
  const old = [...bounds, ...middle];
  return (
    Math.abs(newLength - length) <= SAME_DEGREES + length * SAME_LENGTH_SHARE &&
    [...now.bounds, ...newMiddle].every((degrees, at) => Math.abs(degrees - (old[at] as number)) <= SAME_DEGREES)
  );
}

/** A geocoding without its score and working, which may shift with a new release and change nothing that matters. */
function verdictOf(geocoding: Geocoding): string {
  const location = "location" in geocoding ? geocoding.location : undefined;
  const { status, reason, decision } = geocoding;
  return [status, reason, decision?.id, location?.precision, location?.address, location?.placeId].join("|");
}

/** What a feature covers beyond its pin. With the same record and pin, only the town's files or a setting change that. */
function coverOf({ geocoding, shape }: Placed): string {
  const places = locationsOf(geocoding).map(({ parcel, blurMetres, placeId, lon, lat }, at) =>
    at ? [parcel, placeId, lon, lat] : [parcel, blurMetres],
  );
  return `${shape?.kind} ${shape?.digest} ${places}`;
}
