import CheapRuler from "cheap-ruler";
import { pinOf } from "../../../model/layer/layer.ts";
import type { Turnover } from "../../../model/source/run.ts";
import type { Geocoding } from "../../../model/town/geocoding.ts";

// Further than a better file of doors moves a pin, and about two blocks.
export const FAR_METRES = 200;

export function noTurnover(): Turnover {
  return { kept: 0, missing: 0, lookalikes: 0, pinned: 0, movedFar: 0 };
}

/** Counts a feature's pin, if it had one and has one. */
export function countMove(turnover: Turnover, before: Geocoding, now: Geocoding): void {
  const [from, to] = [pinOf(before), pinOf(now)];
  if (!from || !to) return;
  turnover.pinned++;
  const hasMoved = from[0] !== to[0] || from[1] !== to[1];
  if (hasMoved && new CheapRuler(from[1], "meters").distance(from, to) > FAR_METRES) turnover.movedFar++;
}
