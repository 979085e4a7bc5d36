import { RangeSlider, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Span } from "../../server/contract/layers.ts";
import { townZone } from "../parts/wording.ts";
import type { FieldFilter } from "./conditions.ts";
import { describeNumber, type Field, isTime, onTownClock } from "./fields.ts";

export const DAY_MS = 86_400_000;

export type Range = Pick<FieldFilter, "from" | "to">;

interface Props {
  field: Field;
  bins: Span[];
  range: Range;
  onChange(range: Range): void;
}

/** A histogram over a slider with two ends. An end that is pushed all the way sets no limit. */
export function RangeChart({ field, bins, range, onChange }: Props): ReactNode {
  const [dragged, setDragged] = useState<[number, number]>();
  const scale = scaleOf(field, bins);
  const zone = field.type === "timestamp" && (
    <Text size="xs" c="dimmed" mt={4}>
      Days are counted in {townZone()}.
    </Text>
  );
  if (!scale) {
    const [only] = bins;
    return (
      <div>
        {" "}
        <Text size="sm" c="dimmed">
          {only ? `Every value is ${describeNumber(field, onTownClock(field, only.from))}.` : "No listing has a value."}
        </Text>
        {zone}
      </div>
    );
  }
  const { least, step, steps } = scale;
  // The slider counts steps, since it cannot hold a time in milliseconds or every fraction exactly.
  const valueAt = (position: number): number => Number((least + position * step).toPrecision(13));
  const positionOf = (value: number): number =>
    Math.min(Math.max((isTime(field) ? Math.floor : Math.round)((value - least) / step), 0), steps);
  const placeOf = (edge: number): number => positionOf(onTownClock(field, edge));
  const [low, high] = dragged ?? [positionOf(range.from ?? -Infinity), positionOf(range.to ?? Infinity)];
  const label = (position: number): string => describeNumber(field, valueAt(position));

  function settle([from, to]: [number, number]): void {
    onChange({ from: from > 0 ? valueAt(from) : undefined, to: to < steps ? valueAt(to) : undefined });
    setDragged(undefined);
  }

  return (
    <div>
      <Histogram
        bars={bins.map(({ from, to, count }) => ({ count, isOn: placeOf(to) >= low && placeOf(from) <= high }))}
      />
      <RangeSlider
        size="sm"
        max={steps}
        minRange={0}
        label={label}
        thumbFromLabel={`${field.label} from`}
        thumbToLabel={`${field.label} to`}
        thumbValueText={label}
        value={[low, high]}
        onChange={setDragged}
        onChangeEnd={settle}
      />
      {zone}
    </div>
  );
}

/** Whole days, or a round step that gives some tens or hundreds of positions. Nothing where there is no range. */
export function scaleOf(field: Field, bins: Span[]): { least: number; step: number; steps: number } | undefined {
  const [from, to] = [onTownClock(field, bins[0]?.from ?? 0), onTownClock(field, bins.at(-1)?.to ?? 0)];
  const step = isTime(field) ? DAY_MS : 10 ** Math.floor(Math.log10((to - from) / 20));
  const least = Math.floor(from / step) * step;
  const steps = (isTime(field) ? Math.floor : Math.ceil)((to - least) / step);
  return steps > 0 ? { least, step, steps } : undefined;
}

export function Histogram({ bars }: { bars: { count: number; isOn: boolean }[] }): ReactNode {
  const most = Math.max(1, ...bars.map((bar) => bar.count));
  return (
    <div className="histogram" aria-hidden>
      {[...bars.entries()].map(([place, { count, isOn }]) => (
        <span key={place} data-on={isOn || undefined} style={{ height: count && `${6 + (94 * count) / most}%` }} />
      ))}
    </div>
  );
}
