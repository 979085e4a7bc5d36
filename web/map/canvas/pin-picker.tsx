import { useDebouncedValue } from "@mantine/hooks";
import type { Map as MapLibre } from "maplibre-gl";
import { type ReactNode, useEffect, useState } from "react";
import { counted } from "../../parts/wording.ts";
import { titleOf } from "../fields.ts";
import { useFeature } from "../selection.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { NO_SELECTION, openChange, useView } from "../view.ts";
import { type Pin, pinsAt } from "./pins-at.ts";
import { useMapEvent, useMapKeys } from "./use-map-event.ts";

const CLUSTER_ZOOM_STEP = 2;
const KEYBOARD_REACH_PX = 40;
const HOVER_MS = 80;

/** Names the pin or shape under the pointer. A click on a cluster zooms in, and one on pins selects them. */
export function PinPicker({ map, layers }: { map: MapLibre; layers: ShownLayer[] }): ReactNode {
  const [view, change] = useView();
  const [hovered, setHovered] = useState<Pin[]>([]);

  function pick(pins: Pin[]): void {
    const [first] = pins;
    setHovered([]);
    if (!first) change(NO_SELECTION);
    else if (first.isCluster) map.easeTo({ center: first.at, zoom: map.getZoom() + CLUSTER_ZOOM_STEP });
    else if (countOf(pins) === 1) change({ ...openChange(view, first.layer), feature: first.id, stack: undefined });
    else
      change({
        feature: undefined,
        stack: pins.map(({ layer, id, part }) => [layer, id, part ?? []].flat().join("/")),
      });
  }

  useMapEvent(map, "click", ({ point }) => pick(pinsAt(map, point)));
  useMapKeys(map, { Enter: () => pick(pinsAt(map, map.project(map.getCenter()), KEYBOARD_REACH_PX)) });
  useMapEvent(map, "mousemove", ({ point }) => {
    const pins = map.isMoving() ? [] : pinsAt(map, point);
    if (pins[0]?.id !== hovered[0]?.id) setHovered(pins);
  });
  useMapEvent(map, "movestart", () => setHovered([]));
  useMapEvent(map, "mouseout", () => setHovered([]));
  useEffect(() => {
    map.getCanvas().style.cursor = hovered.length ? "pointer" : "";
  }, [map, hovered]);

  const [settled] = useDebouncedValue(hovered, HOVER_MS);
  const [pin] = settled === hovered ? hovered : [];
  const layer = layers.find(({ name }) => name === pin?.layer);
  const feature = useFeature(layer, countOf(hovered) === 1 ? pin?.id : undefined).data;
  if (!pin || !layer) return null;
  const { x, y } = map.project(pin.at);
  return (
    <div className="pin-tip" style={{ left: x, top: y }} aria-hidden>
      <b>{feature ? titleOf(layer.fields, feature) : counted(countOf(hovered), "listing")}</b>
      {pin.isCluster
        ? "Click to zoom in"
        : layers.flatMap(({ name, label }) => (hovered.some((one) => one.layer === name) ? label : [])).join(", ")}
    </div>
  );
}

function countOf(pins: Pin[]): number {
  return pins.reduce((sum, pin) => sum + pin.count, 0);
}
