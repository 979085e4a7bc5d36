import type { Feature, Geometry } from "geojson";
import type { ExpressionSpecification, LayerSpecification, SourceSpecification } from "maplibre-gl";
import type { AbutterList } from "../../../server/contract/abutters.ts";
import { INK } from "../../parts/base-style.ts";

export const LOTS = "abutters";

/** `unreached` is on the list, and would get no letter. */
export const LOT_COLOURS = { subject: "#e03131", listed: "#228be6", unreached: "#f59f00", unlisted: "#ffffff" };

type Standing = keyof typeof LOT_COLOURS;

const NAMES_ZOOM = 17;
const standing: ExpressionSpecification = ["get", "standing"];
const colour = ["match", standing, ...Object.entries(LOT_COLOURS).flat(), INK] as unknown as ExpressionSpecification;
const isSubject: ExpressionSpecification = ["==", standing, "subject"];

export function lotSource(list: AbutterList): SourceSpecification {
  const unreached = new Set([...list.withoutOwner, ...list.withoutAddress]);
  const lot = (kind: Standing, geometry: Geometry, parcel?: string): Feature => ({
    type: "Feature",
    geometry,
    properties: { standing: kind, parcel },
  });
  const features = [
    ...[...list.nearby, ...list.dropped].map(({ geometry, parcel }) => lot("unlisted", geometry, parcel)),
    ...list.abutters.map(({ geometry, parcel }) =>
      lot(unreached.has(parcel) ? "unreached" : "listed", geometry, parcel),
    ),
    lot("subject", list.subject.geometry),
  ];
  return { type: "geojson", data: { type: "FeatureCollection", features }, tolerance: 0 };
}

/** `pointed` is the parcel under the pointer, on the map or in the list. */
export function lotLayers(pointed = ""): LayerSpecification[] {
  const source = LOTS;
  const isPointed: ExpressionSpecification = ["==", ["get", "parcel"], pointed];
  return [
    {
      source,
      id: LOTS,
      type: "fill",
      filter: ["==", ["geometry-type"], "Polygon"],
      paint: { "fill-color": colour, "fill-opacity": ["match", standing, "unlisted", 0.15, 0.45] },
    },
    {
      source,
      id: "abutters-edges",
      type: "line",
      paint: {
        "line-color": ["case", isSubject, colour, INK],
        "line-width": ["case", ["any", isSubject, isPointed], 3.5, ["==", standing, "unlisted"], 0.5, 1.2],
      },
    },
    {
      source,
      id: "abutters-point",
      type: "circle",
      filter: ["==", ["geometry-type"], "Point"],
      paint: { "circle-color": colour, "circle-radius": 7 },
    },
    {
      source,
      id: "abutters-names",
      type: "symbol",
      minzoom: NAMES_ZOOM,
      layout: { "text-field": ["get", "parcel"], "text-size": 11, "text-font": ["Any Regular"] },
      paint: { "text-color": INK, "text-halo-color": "#ffffff", "text-halo-width": 1.2 },
    },
  ];
}
