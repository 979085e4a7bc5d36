import { ColorSwatch } from "@mantine/core";
import { area as sizeOf } from "@turf/area";
import { bbox } from "@turf/bbox";
import { pointOnFeature } from "@turf/point-on-feature";
import type { FeatureCollection, MultiPolygon, Polygon } from "geojson";
import type { StyleSpecification } from "maplibre-gl";
import { type ReactNode, useEffect, useEffectEvent, useMemo } from "react";
import type { Bounds } from "../../server/model/layer/bounds.ts";
import { at, useApi, withQuery } from "../api.ts";
import { baseStyle, INK } from "../parts/base-style.ts";
import { Loaded } from "../parts/states.tsx";
import { useMap } from "../parts/use-map.tsx";

type Areas = FeatureCollection<Polygon | MultiPolygon, { name: string }>;

export interface Shading {
  /** By area. */
  values: Map<string, number>;
  /** What the colours must span, where that is more than the values shown. */
  scale?: number[];
  /** The values are counts, so no class starts at a fraction. */
  isWhole?: boolean;
  chosen?: string;
  /** Why an area has no value. */
  lacking: string;
  format(value: number): string;
}

interface Props {
  shading: Shading;
  onArea(area?: string): void;
}

interface Class {
  from: number;
  to: number;
  colour: string;
}

const RAMP = ["#e3f4e8", "#aadfc4", "#63bfa8", "#2b8fa0", "#1b5586"];
const NO_FIGURE = "#c9ced3";

export function Choropleth({ areaSet, asOf, ...props }: Props & { areaSet: string; asOf: string }): ReactNode {
  const path = withQuery(at`/api/areas/${areaSet}`, { asOf });
  return (
    <Loaded query={useApi<Areas>(path, { keepPrevious: true })} what="the areas">
      {(areas) => <AreaMap {...props} areas={areas} />}
    </Loaded>
  );
}

function AreaMap({ shading, areas, onArea }: Props & { areas: Areas }): ReactNode {
  const classes = useMemo(() => classesOf(shading, areas), [shading, areas]);
  const style = useMemo(() => styleOf(shading, areas, classes), [shading, areas, classes]);
  const { map, canvas } = useMap(style, bbox(areas) as Bounds, { scrollZoom: false });
  const pick = useEffectEvent(onArea);
  useEffect(() => map?.on("click", "areas", ({ features }) => pick(features?.[0]?.properties.name)).unsubscribe, [map]);
  const legend = [
    ...classes
      .map(({ from, to, colour }) => [colour, [...new Set([from, to].map(shading.format))].join(" – ")])
      .reverse(),
    [NO_FIGURE, shading.lacking],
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

/** Equal steps from the least value to the greatest. */
function classesOf({ values, scale, isWhole }: Shading, { features }: Areas): Class[] {
  const sorted = (scale ?? features.flatMap(({ properties }) => values.get(properties.name) ?? [])).toSorted(
    (a, b) => a - b,
  );
  const [low, high] = [sorted[0], sorted.at(-1)];
  if (low === undefined || high === undefined) return [];
  const colours = low === high ? RAMP.slice(2, 3) : RAMP;
  const step = isWhole ? Math.ceil((high - low + 1) / colours.length) : (high - low) / colours.length;
  const classes = colours.map((colour, at) => ({
    colour,
    from: low + at * step,
    to: Math.min(low + (at + 1) * step - Number(isWhole ?? 0), high),
  }));
  return classes.filter(({ from }) => from <= high);
}

function styleOf({ values, chosen, format }: Shading, areas: Areas, classes: Class[]): StyleSpecification {
  // The largest first, so that an area inside another is drawn over it.
  const features = areas.features
    .toSorted((a, b) => sizeOf(b) - sizeOf(a))
    .map((feature) => {
      const { name } = feature.properties;
      const value = values.get(name);
      const colour = value === undefined ? NO_FIGURE : classes.findLast(({ from }) => value >= from)?.colour;
      const label = value === undefined ? name : `${name}\n(${format(value)})`;
      return { ...feature, properties: { name, colour, label, width: name === chosen ? 3 : 0.8 } };
    });
  // An area of several parts is labelled on the largest.
  const named = new Map(features.toReversed().map((feature) => [feature.properties.name, feature]));
  const labels = [...named.values()].map((feature) => ({ ...pointOnFeature(feature), properties: feature.properties }));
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
