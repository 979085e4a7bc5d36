import { pinOf } from "../../../model/layer/layer.ts";
import type { FoundRecord } from "../../../model/source/run.ts";
import type { NewPin, Pinning } from "../../../store/features/repin.ts";
import { withShapeApart } from "../../shapes.ts";
import { changeOfPlace, type Placed } from "../change-of-place.ts";
import { countPin } from "../count-pin.ts";

export type Repin = NewPin & { before: Placed };

/** A feature's next version, if its new geocoding differs in anything that matters. */
export function repinOf(
  { id, fromRun, geocoding: oldGeocoding, shape: oldShape }: Placed & { id: string; fromRun: number },
  now: Pick<FoundRecord, "query" | "geocoding" | "shape">,
): Repin[] {
  if (now.geocoding === oldGeocoding) return [];
  const { geocoding, shape = now.shape } = withShapeApart(now.geocoding);
  const before = { geocoding: oldGeocoding, shape: oldShape };
  const change = changeOfPlace(placedBy({ geocoding, shape, before }), before);
  return change ? [{ id, fromRun, change, query: now.query, geocoding, pin: pinOf(geocoding), shape, before }] : [];
}

/** The source's contents and report, once these pins are its own. */
export function afterRepin({ contents: old, report, ...source }: Pinning, pins: Repin[]): Pinning {
  const contents = { ...old };
  for (const pin of pins) {
    countPin(contents, pin.before, -1);
    countPin(contents, placedBy(pin), 1);
  }
  const count = (wanted: Repin["change"]): number => pins.filter(({ change }) => change === wanted).length;
  return {
    ...source,
    contents,
    report: {
      figures: { ...report.figures, records: contents.features, matched: contents.pinned, turnover: undefined },
      complete: report.complete,
      reasons: [],
      warnings: [],
      changes: { added: 0, changed: count("changed"), moved: count("moved"), gone: 0 },
    },
  };
}

function placedBy({ geocoding, shape, before }: Pick<Repin, "geocoding" | "shape" | "before">): Placed {
  return { geocoding, shape: before.shape?.kind === "own" ? before.shape : shape };
}
