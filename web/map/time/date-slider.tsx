import type { ReactNode } from "react";
import type { ColumnSummary } from "../../../server/contract/layers.ts";
import { useApi } from "../../api.ts";
import { Loaded } from "../../parts/states.tsx";
import { describeFilter, filterOn, withFilter } from "../conditions.ts";
import type { Field } from "../fields.ts";
import { DAY_MS, type Range, RangeChart, scaleOf } from "../range-chart.tsx";
import type { ShownLayer } from "../shown-layers.ts";
import { summaryPath } from "../use-colourings.ts";
import { lookChange, useView } from "../view.ts";
import { Player } from "./player.tsx";

/** Where no window is chosen, playing takes this many to cross the dates. */
const WINDOWS = 12;

/** A window on one of a layer's dates. It is the same filter as the layer's card has. */
export function DateSlider({
  layer,
  field,
  controls,
}: {
  layer: ShownLayer;
  field: Field;
  controls: ReactNode;
}): ReactNode {
  const [, change] = useView();
  const query = useApi<ColumnSummary>(summaryPath(layer, field), { keepPrevious: true });
  const range = filterOn(field, layer.where);
  const scale = query.data && scaleOf(field, query.data.bins);
  const choose = (chosen: Range): void =>
    change(lookChange(layer.name, { where: withFilter(field, layer.where, chosen) }));

  function advance(first: number, days: number): boolean {
    const last = first + days * DAY_MS;
    const { from = first, to } = range;
    const widthMs = to === undefined ? Math.ceil(days / WINDOWS) * DAY_MS : Math.max(to - from, 0) + DAY_MS;
    const start = to === undefined || to >= last ? first : to + DAY_MS;
    choose({ from: start, to: start + widthMs - DAY_MS });
    return start + widthMs <= last;
  }

  return (
    <>
      <Player
        label={describeFilter(field, layer.where) ?? "Any date"}
        advance={scale && (() => advance(scale.least, scale.steps))}
      >
        {controls}
      </Player>
      <Loaded query={query} what="the dates">
        {({ bins }) => <RangeChart field={field} bins={bins} range={range} onChange={choose} />}
      </Loaded>
    </>
  );
}
