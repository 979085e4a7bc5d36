import type {
  ExpressionSpecification,
  LayerSpecification,
  SourceSpecification,
  StyleSpecification,
  VectorSourceSpecification,
} from "maplibre-gl";
import type { Imagery } from "../../server/model/town/imagery.ts";
import { absolute } from "../api.ts";

export const INK = "#16202a";
export const IMAGERY_SOURCE = "imagery";

/** Faded further than this, imagery is light enough for dark lettering. */
const DARK_OPACITY = 0.5;

/** The town's own streets lie under the imagery, so the map stays usable where that is missing or unreachable. */
export function baseStyle(imagery: Imagery | null, opacity = 1): StyleSpecification {
  const sources = {
    outline: plainSource("outline"),
    doors: plainSource("doors"),
    lots: { ...plainSource("lots"), minzoom: 16 },
  };
  if (!imagery) return { version: 8, sources, layers: [...PLAIN_MAP, ...lettering(false)] };
  const { url, tileSize, maxZoom: maxzoom, bounds } = imagery;
  const raster: SourceSpecification = { type: "raster", tiles: [absolute(url)], tileSize, maxzoom };
  return {
    version: 8,
    sources: { ...sources, [IMAGERY_SOURCE]: bounds ? { ...raster, bounds } : raster },
    layers: [
      ...PLAIN_MAP,
      { id: "imagery", type: "raster", source: IMAGERY_SOURCE, paint: { "raster-opacity": opacity } },
      {
        ...LOTS,
        id: "lots-over-imagery",
        minzoom: 17,
        paint: { "line-color": "#ffffff", "line-width": 0.8, "line-opacity": 0.4 * opacity },
      },
      ...lettering(opacity > DARK_OPACITY),
    ],
  };
}

function plainSource(part: string): VectorSourceSpecification {
  return { type: "vector", tiles: [absolute(`/api/map/plain/${part}/{z}/{x}/{y}.pbf`)], maxzoom: 16 };
}

const OUTLINE = { source: "outline", "source-layer": "outline" };
const DOORS = { source: "doors", "source-layer": "doors" };
const LOTS = { type: "line", source: "lots", "source-layer": "lots" } as const;
const has = (role: string): ExpressionSpecification => ["==", ["get", "role"], role];
const isArea: ExpressionSpecification = ["==", ["geometry-type"], "Polygon"];

function streets(id: string, colour: string, extraWidth: number): LayerSpecification {
  return {
    ...OUTLINE,
    id,
    type: "line",
    filter: has("centrelines"),
    layout: { "line-cap": "round", "line-join": "round" },
    paint: {
      "line-color": colour,
      "line-width": ["interpolate", ["exponential", 1.7], ["zoom"], 11, 0.4 + extraWidth / 2, 18, 20 + extraWidth],
    },
  };
}

const PLAIN_MAP: LayerSpecification[] = [
  { id: "ground", type: "background", paint: { "background-color": "#e4e7e3" } },
  { ...OUTLINE, id: "town", type: "fill", filter: has("limit"), paint: { "fill-color": "#eeefea" } },
  {
    ...OUTLINE,
    id: "grounds",
    type: "fill",
    filter: ["all", has("places"), isArea],
    paint: { "fill-color": "#d3e2cd" },
  },
  { ...LOTS, id: "lots", paint: { "line-color": "#98a39d", "line-width": 0.8 } },
  streets("street-edges", "#b3bbb5", 2),
  streets("streets", "#ffffff", 0),
  {
    ...OUTLINE,
    id: "borders",
    type: "line",
    filter: ["any", has("districts"), has("limit")],
    paint: { "line-color": "#8c9a94", "line-width": 1.2, "line-dasharray": [3, 2] },
  },
  {
    ...DOORS,
    id: "doors",
    type: "circle",
    paint: { "circle-color": "#aab3ad", "circle-radius": ["interpolate", ["linear"], ["zoom"], 12, 1.2, 18, 2.5] },
  },
];

function lettering(overImagery: boolean): LayerSpecification[] {
  const paint = {
    "text-color": overImagery ? "#ffffff" : "#39434d",
    "text-halo-color": overImagery ? INK : "#ffffff",
    "text-halo-width": 1.3,
  };
  const text = (field: string, size: number): object => ({
    "text-field": ["get", field],
    "text-size": size,
    "text-font": ["sans-serif"],
  });
  const labels = { type: "symbol", paint } as const;
  return [
    {
      ...DOORS,
      ...labels,
      id: "door-numbers",
      minzoom: 17.5,
      layout: { ...text("number", 10), "text-anchor": "top", "text-offset": [0, 0.3] },
    },
    { ...OUTLINE, ...labels, id: "place-names", filter: has("places"), minzoom: 16, layout: text("name", 11) },
    {
      ...OUTLINE,
      ...labels,
      id: "street-names",
      filter: has("centrelines"),
      minzoom: 14,
      layout: { ...text("name", 12), "symbol-placement": "line", "symbol-spacing": 400, "text-padding": 6 },
    },
  ];
}
