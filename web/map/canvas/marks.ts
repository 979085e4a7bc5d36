import type { Feature, Geometry } from "geojson";
import type { ExpressionSpecification, LayerSpecification, SourceSpecification } from "maplibre-gl";
import { INK } from "../../parts/base-style.ts";
import type { Footprint, Position } from "./footprint.ts";

/** What the map draws besides pins. */
export interface Marks {
  selected?: Footprint;
  /** Under the pointer in the table. */
  pointed?: Position;
  /** The address that was searched for. */
  found?: Position;
  /** The corners of the area that is filtered by, or of one that is still being drawn. */
  area: Position[];
  isDrawing: boolean;
}

export const MARKS = "marks";
const ACCENT = "#38e8c6";
const FOUND = "#e03131";

export function markSource({ selected, pointed, found, area, isDrawing }: Marks): SourceSpecification {
  const mark = (kind: string, geometry: Geometry): Feature => ({ type: "Feature", properties: { kind }, geometry });
  const point = (kind: string, at?: Position): Feature[] =>
    at ? [mark(kind, { type: "Point", coordinates: at })] : [];
  const ring = [...area, ...area.slice(0, 1)];
  const features = [
    ...(selected?.pins.flatMap((pin) => point("ring", pin)) ?? []),
    ...(selected?.outline ? [mark("chosen", selected.outline)] : []),
    ...point("ring", pointed),
    ...point("found", found),
    ...(area.length > 1 ? [mark("edge", { type: "LineString", coordinates: ring })] : []),
    ...(area.length > 2 ? [mark("area", { type: "Polygon", coordinates: [ring] })] : []),
    ...(isDrawing ? area.flatMap((corner) => point("corner", corner)) : []),
  ];
  return { type: "geojson", data: { type: "FeatureCollection", features } };
}

/** The drawn area, the chosen districts and the selected shape, which lie under the pins. */
export function areaLayers(districts: string[]): LayerSpecification[] {
  const isChosen: ExpressionSpecification = [
    "all",
    ["==", ["get", "role"], "districts"],
    ["in", ["get", "name"], ["literal", districts]],
  ];
  return [
    { ...ofKind("area"), id: "area", type: "fill", paint: { "fill-color": ACCENT, "fill-opacity": 0.12 } },
    ...outline("area", ofKind("edge")),
    ...outline("chosen", ofKind("chosen"), "#ffffff"),
    ...outline("district", { source: "outline", "source-layer": "outline", filter: isChosen }),
  ];
}

export const POINT_LAYERS: LayerSpecification[] = [
  circle("ring-edge", "ring", 13, "transparent", INK, 6),
  circle("ring", "ring", 14.5, "transparent", "#ffffff", 3),
  circle("found-halo", "found", 18, `${FOUND}44`, FOUND, 1.5),
  circle("found", "found", 4, FOUND, "#ffffff", 2),
  circle("corners", "corner", 4, "#ffffff", INK, 2),
];

function ofKind(kind: string): { source: string; filter: ExpressionSpecification } {
  return { source: MARKS, filter: ["==", ["get", "kind"], kind] };
}

export function outline(
  id: string,
  from: { source: string; [more: string]: unknown },
  colour = ACCENT,
): LayerSpecification[] {
  const line = (part: string, ink: string, width: number): LayerSpecification => ({
    ...from,
    id: `${id}-${part}`,
    type: "line",
    layout: { "line-join": "round" },
    paint: { "line-color": ink, "line-width": width },
  });
  return [line("casing", INK, 4.5), line("line", colour, 2.5)];
}

function circle(
  id: string,
  kind: string,
  px: number,
  fill: string,
  stroke: string,
  strokePx: number,
): LayerSpecification {
  const paint = {
    "circle-radius": px,
    "circle-color": fill,
    "circle-stroke-color": stroke,
    "circle-stroke-width": strokePx,
  };
  return { ...ofKind(kind), id, type: "circle", paint };
}
