import { Slider, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Sent } from "../../../server/contract/sent.ts";
import type { LayerMoment } from "../../../server/model/layer/history.ts";
import { at, useApis, withQuery } from "../../api.ts";
import { dateAndTime, dateOf, isoDayOf } from "../../parts/wording.ts";
import { Histogram } from "../range-chart.tsx";
import type { ShownLayer } from "../shown-layers.ts";
import { useView } from "../view.ts";
import { Player } from "./player.tsx";

const MOST_BARS = 80;

/** A stop for each run that the shown layers published, under a bar for how many records they then had. */
export function CrawlSlider({ layers, controls }: { layers: ShownLayer[]; controls: ReactNode }): ReactNode {
  const [{ asOf }, change] = useView();
  const [dragged, setDragged] = useState<number>();
  const lists = useApis<Sent<LayerMoment>[]>(
    layers.map(({ name, revision }) => withQuery(at`/api/layers/${name}/moments`, { revision })),
  );
  const stops = stopsOf(lists.flatMap((list) => list.data ?? []));
  const last = stops.length - 1;
  // As the server reads it, a bare date is the end of that day in the town.
  const isDay = asOf && !asOf.includes("T");
  const isPast = ({ time }: { time: string }): boolean =>
    !asOf || (isDay ? isoDayOf(time) <= asOf : Date.parse(time) <= Date.parse(asOf));
  const position = dragged ?? Math.max(stops.findLastIndex(isPast), 0);
  const label = (index: number): string => (index >= last ? "Now" : dateAndTime(stops[index]?.time ?? ""));

  function go(index: number): boolean {
    change({ asOf: index < last ? stops[index]?.time : undefined });
    setDragged(undefined);
    return index < last;
  }

  const stride = Math.ceil(stops.length / MOST_BARS);
  const bars = stops.flatMap(({ count }, index) => (index % stride ? [] : [{ count, isOn: index <= position }]));
  const shown = dragged !== undefined ? label(dragged) : asOf ? `As on ${(isDay ? dateOf : dateAndTime)(asOf)}` : "Now";
  const trouble =
    lists.find((list) => list.error)?.error?.message ??
    (lists.some((list) => list.isPending)
      ? "Loading the crawls…"
      : "There is nothing earlier yet. Each later crawl adds a stop.");
  return (
    <>
      <Player label={shown} advance={last > 0 ? () => go(position < last ? position + 1 : 0) : undefined}>
        {controls}
      </Player>
      {last > 0 ? (
        <>
          <Histogram bars={bars} />
          <Slider
            size="sm"
            max={last}
            label={label}
            thumbLabel="Crawl"
            thumbValueText={label}
            value={position}
            onChange={setDragged}
            onChangeEnd={go}
          />
        </>
      ) : (
        <Text size="sm" c="dimmed">
          {trouble}
        </Text>
      )}
    </>
  );
}

function stopsOf(moments: Sent<LayerMoment>[]): { time: string; count: number }[] {
  const latest = new Map<string, number>();
  let count = 0;
  return moments
    .sort((a, b) => a.publishedAt.localeCompare(b.publishedAt))
    .map(({ publishedAt, source, features }) => {
      count += features - (latest.get(source) ?? 0);
      latest.set(source, features);
      return { time: publishedAt, count };
    });
}
