import { joinBounds, pinOf } from "../../../model/layer/layer.ts";
import type { Geocoding } from "../../../model/town/geocoding.ts";
import type { NewPin, Pinning } from "../../../store/features/repin.ts";
import { changeOfGeocoding } from "../find-changes.ts";

export type Repin = NewPin & { hadPin: boolean };

/** A feature's next version, if its new geocoding differs in anything that matters. */
export function repinOf(
  { id, fromRun, geocoding: before }: { id: string; fromRun: number; geocoding: Geocoding },
  { query, geocoding }: { query: string; geocoding: Geocoding },
): Repin[] {
  const change = changeOfGeocoding(geocoding, before);
  return change
    ? [{ id, fromRun, change, query, geocoding, pin: pinOf(geocoding), hadPin: Boolean(pinOf(before)) }]
    : [];
}

/** The source's contents and report, once these pins are its own. */
export function afterRepin({ contents, report, ...source }: Pinning, pins: Repin[]): Pinning {
  const gained = pins.reduce((sum, { pin, hadPin }) => sum + Number(Boolean(pin)) - Number(hadPin), 0);
  const bounds = pins.reduce((all, { pin }) => joinBounds(all, pin ? [...pin, ...pin] : null), contents.bounds);
  const moved = pins.filter(({ change }) => change === "moved").length;
  const pinned = contents.pinned + gained;
  return {
    ...source,
    contents: { ...contents, pinned, bounds },
    report: {
      figures: { records: contents.features, matched: pinned, filled: report.figures.filled },
      complete: report.complete,
      reasons: [],
      warnings: [],
      changes: { added: 0, changed: pins.length - moved, moved, gone: 0 },
    },
  };
}
