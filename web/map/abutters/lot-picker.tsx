import { useMutation } from "@tanstack/react-query";
import type { Map as MapLibre, PointLike } from "maplibre-gl";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { AbutterList } from "../../../server/contract/abutters.ts";
import { type PlainGeometry, pathsOf } from "../../../server/model/layer/shape.ts";
import { request, withQuery } from "../../api.ts";
import { showBounds } from "../canvas/camera.ts";
import { boundsOf } from "../canvas/footprint.ts";
import { useMapEvent, useMapKeys } from "../canvas/use-map-event.ts";
import { useView } from "../view.ts";
import { LOTS } from "./lot-style.ts";
import { type Abutting, abuttersOf, toggled } from "./use-abutters.ts";

const CLOSEST_ZOOM = 18.5;
/** From here the map draws every lot. Further out, a click beside the list's lots is a slip. */
const LOTS_ZOOM = 16;
const POINT_DECIMALS = 7;

/** A click chooses the subject while there is none, and then adds or drops a lot. */
export function LotPicker({
  map,
  abutting,
  onPoint,
}: {
  map: MapLibre;
  abutting: Abutting;
  onPoint(parcel?: string): void;
}): ReactNode {
  const [, change] = useView();
  const { list, asked, query } = abutting;
  const parcelAt = (point: PointLike): string | undefined =>
    map.getLayer(LOTS) && map.queryRenderedFeatures(point, { layers: [LOTS] })[0]?.properties.parcel;

  const adding = useMutation({
    async mutationFn([lon, lat]: number[]): Promise<void> {
      const { subject } = await request<AbutterList>(withQuery("/api/abutters", { lon, lat, within: "0m" }));
      const others = subject.parcels.filter((parcel) => !list?.subject.parcels.includes(parcel));
      change({ add: [...new Set([...asked.add, ...others])] });
    },
  });

  function pick(at: PointLike): void {
    const parcel = parcelAt(at);
    const point = map
      .unproject(at)
      .toArray()
      .map((degrees) => Number(degrees.toFixed(POINT_DECIMALS)));
    if (parcel) change(toggled(abutting, parcel));
    else if (!list) change(abuttersOf({ point }));
    else if (map.getZoom() >= LOTS_ZOOM) adding.mutate(point);
  }

  useMapEvent(map, "click", ({ point }) => pick(point));
  useMapKeys(map, { Enter: () => pick(map.project(map.getCenter())) });
  useMapEvent(map, "mousemove", ({ point }) => {
    const parcel = parcelAt(point);
    map.getCanvas().style.cursor = parcel ? "pointer" : list ? "" : "crosshair";
    onPoint(parcel);
  });
  useEffect(() => () => void map.getCanvas().style.removeProperty("cursor"), [map]);

  const showAll = useEffectEvent(() => {
    const shapes = list ? [list.subject, ...list.abutters].map(({ geometry }) => geometry as PlainGeometry) : [];
    const bounds = boundsOf(shapes.flatMap(pathsOf).flat());
    if (bounds) showBounds(map, bounds, CLOSEST_ZOOM);
  });
  const isFresh = list && !query.isPlaceholderData;
  const question = `${asked.subject} ${asked.within}`;
  const shown = useRef("");
  useEffect(() => {
    if (!isFresh || shown.current === question) return;
    shown.current = question;
    showAll();
  }, [isFresh, question]);
  return null;
}
