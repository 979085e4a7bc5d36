import { ColorSwatch } from "@mantine/core";
import { area as sizeOf } from "@turf/area";
import { bbox } from "@turf/bbox";
import { pointOnFeature } from "@turf/point-on-feature";
import type { FeatureCollection, MultiPolygon, Polygon } from "geojson";
import type { StyleSpecification } from "maplibre-gl";
import { type ReactNode, useEffect, useEffectEvent, useMemo } from "react";
import type { Bounds } from "../../../server/model/layer/bounds.ts";
import { at, useApi, withQuery } from "../../api.ts";
import { baseStyle, INK } from "../../parts/base-style.ts";
import { Loaded } from "../../parts/states.tsx";
import { useMap } from "../../parts/use-map.tsx";
import type { View } from "./view.ts";

type Areas = FeatureCollection<Polygon | MultiPolygon, { name: string }>;

interface Props {
  view: View;
  onArea(area?: string): void;
}

interface Class {
  from: number;
  to: number;
  colour: string;
}

const RAMP = ["#e3f4e8", "#aadfc4", "#63bfa8", "#2b8fa0", "#1b5586"];
const NO_FIGURE = "#c9ced3";

export function Choropleth({ areaSet, ...props }: Props & { areaSet: string }): ReactNode {
  const path = withQuery(at`/api/areas/${areaSet}`, { asOf: props.view.statistics.asOf });
  return (
    <Loaded query={useApi<Areas>(path, { keepPrevious: true })} what="the areas">
      {(areas) => <AreaMap {...props} areas={areas} />}
    </Loaded>
  );
}

function AreaMap({ view, areas, onArea }: Props & { areas: Areas }): ReactNode {
  const classes = useMemo(() => classesOf(view), [view]);
  const style = useMemo(() => styleOf(view, areas, classes), [view, areas, classes]);
  const { map, canvas } = useMap(style, bbox(areas) as Bounds, { scrollZoom: false });
  const pick = useEffectEvent(onArea);
  useEffect(() => map?.on("click", "areas", ({ features }) => pick(features?.[0]?.properties.name)).unsubscribe, [map]);
  const legend = [
    ...classes.map(({ from, to, colour }) => [colour, [...new Set([from, to].map(view.format))].join(" – ")]).reverse(),
    [NO_FIGURE, `Under ${view.statistics.minCount} units`],
  ];
  return (
    <div className="choropleth">
      {canvas}
      <ul className="choropleth-legend" aria-label="Legend">
        {legend.map(([colour = "", label]) => (
          <li key={colour}>
            <ColorSwatch color={colour} size={11} radius={2} />
            {label}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Equal steps over every month's medians, so that a colour means the same from one month to the next. */
function classesOf({ figures }: View): Class[] {
  const medians = figures.flatMap(({ row, median }) => (row === "area" ? (median ?? []) : [])).sort((a, b) => a - b);
  const [low, high] = [medians[0], medians.at(-1)];
  if (low === undefined || high === undefined) return [];
  const colours = low === high ? RAMP.slice(2, 3) : RAMP;
  const step = (high - low) / colours.length;
  return colours.map((colour, at) => ({ colour, from: low + at * step, to: low + (at + 1) * step }));
}

function styleOf({ figures, period, area, format }: View, areas: Areas, classes: Class[]): StyleSpecification {
  const ofMonth = figures.filter(({ row, month }) => row === "area" && month === period.month);
  const medians = new Map(ofMonth.map((figure) => [figure.area, figure.median ?? undefined]));
  // The largest first, so that an area inside another is drawn over it.
  const features = areas.features
    .toSorted((a, b) => sizeOf(b) - sizeOf(a))
    .map((feature) => {
      const { name } = feature.properties;
      const median = medians.get(name);
      const colour = median === undefined ? NO_FIGURE : classes.findLast(({ from }) => median >= from)?.colour;
      const label = median === undefined ? name : `${name}\n${format(median)}`;
      return { ...feature, properties: { name, colour, label, width: name === area ? 3 : 0.8 } };
    });
  const labels = features.map((feature) => ({ ...pointOnFeature(feature), properties: feature.properties }));
  const base = baseStyle(null);
  return {
    ...base,
    sources: {
      ...base.sources,
      areas: { type: "geojson", data: { ...areas, features } },
      labels: { type: "geojson", data: { ...areas, features: labels } },
    },
    layers: [
      ...base.layers.filter(({ type }) => type !== "symbol" && type !== "circle"),
      { id: "areas", type: "fill", source: "areas", paint: { "fill-color": ["get", "colour"], "fill-opacity": 0.88 } },
      { id: "edges", type: "line", source: "areas", paint: { "line-color": INK, "line-width": ["get", "width"] } },
      {
        id: "labels",
        type: "symbol",
        source: "labels",
        layout: { "text-field": ["get", "label"], "text-size": 12, "text-font": ["sans-serif"] },
        paint: { "text-color": INK, "text-halo-color": "#ffffff", "text-halo-width": 1.6 },
      },
    ],
  };
}
