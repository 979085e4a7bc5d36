import { shallowEqual } from "@mantine/hooks";
import { bbox } from "@turf/bbox";
import type { Feature, FeatureCollection } from "geojson";
import { type LayerSpecification, type MapMouseEvent, Marker, Popup, type StyleSpecification } from "maplibre-gl";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import type { GeocodeJson } from "../../server/contract/geocoding.ts";
import type { LayerPreview } from "../../server/contract/town.ts";
import type { Bounds } from "../../server/model/layer/bounds.ts";
import { useBackground } from "../parts/background.ts";
import { BackgroundControl } from "../parts/background-control.tsx";
import { FIT } from "../parts/create-map.ts";
import { useMap } from "../parts/use-map.tsx";
import { meaningLabel, ROLES } from "./words.ts";

interface Props {
  bounds?: Bounds;
  previews: LayerPreview[];
  tried?: GeocodeJson;
}

const FOUND = "#087f5b";
const SHAPE_LAYERS: LayerSpecification[] = [
  {
    id: "tried-area",
    source: "tried",
    type: "fill",
    filter: ["==", ["geometry-type"], "Polygon"],
    paint: { "fill-color": FOUND, "fill-opacity": 0.25 },
  },
  { id: "tried-edge", source: "tried", type: "line", paint: { "line-color": "#ffffff", "line-width": 7 } },
  { id: "tried-line", source: "tried", type: "line", paint: { "line-color": FOUND, "line-width": 4 } },
];
const SAMPLE = { source: "sample" };
const colour = ["get", "colour"] as ["get", string];
const SAMPLE_LAYERS: LayerSpecification[] = [
  {
    ...SAMPLE,
    id: "sample-areas",
    type: "fill",
    filter: ["==", ["geometry-type"], "Polygon"],
    paint: { "fill-color": colour, "fill-opacity": 0.08 },
  },
  { ...SAMPLE, id: "sample-lines", type: "line", paint: { "line-color": colour, "line-width": 2 } },
  {
    ...SAMPLE,
    id: "sample-points",
    type: "circle",
    filter: ["==", ["geometry-type"], "Point"],
    paint: { "circle-color": colour, "circle-radius": 4, "circle-stroke-color": "#ffffff", "circle-stroke-width": 1 },
  },
];

/** The stored town, with a sample of the files about to be added and the address that was tried. */
export function TownMap({ bounds, previews, tried }: Props): ReactNode {
  const background = useBackground();
  const sample = useSample(previews);
  const shape = tried?.geocoding.shape?.geometry;
  const style = useMemo(
    (): StyleSpecification => ({
      ...background.style,
      sources: {
        ...background.style.sources,
        sample: { type: "geojson", data: sample },
        tried: { type: "geojson", data: shape ?? { type: "FeatureCollection", features: [] } },
      },
      layers: [...background.style.layers, ...SAMPLE_LAYERS, ...SHAPE_LAYERS],
    }),
    [background.style, sample, shape],
  );
  const { map, canvas } = useMap(style, bounds);

  useEffect(() => {
    if (sample.features.length) map?.fitBounds(bbox(sample) as Bounds, { ...FIT, animate: false });
  }, [map, sample]);

  useEffect(() => {
    if (!map || !tried?.features.length) return;
    const color = tried.geocoding.status === "matched" ? FOUND : "#e8590c";
    const { others = [], shape } = tried.geocoding;
    const points = [
      ...tried.features.map(({ geometry }) => geometry.coordinates),
      ...others.map(({ lon, lat }) => [lon, lat]),
    ];
    const markers = points.map((point) => new Marker({ color }).setLngLat(point as [number, number]).addTo(map));
    map.fitBounds(bbox(shape?.geometry ?? tried) as Bounds, { padding: 80, maxZoom: 17.6 });
    return () => {
      for (const marker of markers) marker.remove();
    };
  }, [map, tried]);

  useEffect(() => void map?.on("click", showEntry), [map]);

  return (
    <>
      {canvas}
      {sample.features.length > 0 && (
        <p className="sample-note">
          A sample of what will be added, around {centreOf(sample)}. Click one to see how it was read.
        </p>
      )}
      <BackgroundControl map={map} background={background} />
    </>
  );
}

/** The same object for as long as the previews are the same, so that typing elsewhere does not move the map. */
function useSample(previews: LayerPreview[]): FeatureCollection {
  const held = useRef<{ previews: LayerPreview[]; sample: FeatureCollection }>(undefined);
  if (held.current && shallowEqual(held.current.previews, previews)) return held.current.sample;
  const features = previews.flatMap(({ role, sample }) =>
    sample.features.map(
      (feature): Feature => ({ ...feature, properties: { ...feature.properties, colour: role && ROLES[role].colour } }),
    ),
  );
  held.current = { previews, sample: { type: "FeatureCollection", features } };
  return held.current.sample;
}

function centreOf(sample: FeatureCollection): string {
  const [west, south, east, north] = bbox(sample);
  const degrees = (value: number, sides: string): string =>
    `${Math.abs(value).toFixed(2)}° ${sides[value < 0 ? 1 : 0]}`;
  return `${degrees((south + north) / 2, "NS")}, ${degrees((west + east) / 2, "EW")}`;
}

function showEntry({ target: map, point, lngLat }: MapMouseEvent): void {
  const reach = 4;
  const [entry] = map.queryRenderedFeatures(
    [
      [point.x - reach, point.y - reach],
      [point.x + reach, point.y + reach],
    ],
    { layers: SAMPLE_LAYERS.map(({ id }) => id) },
  );
  const lines = Object.entries(entry?.properties ?? {}).filter(([meaning]) => meaning !== "colour");
  const text = lines.map(([meaning, value]) => `${meaningLabel(meaning)}: ${value}`).join("\n");
  if (text)
    new Popup({ className: "sample-entry", closeButton: false, closeOnMove: true })
      .setLngLat(lngLat)
      .setText(text)
      .addTo(map);
}
