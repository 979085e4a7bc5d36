import { Button, Group, Paper, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import type { LngLat, Map as MapLibre } from "maplibre-gl";
import { type ReactNode, useEffect } from "react";
import type { Position } from "./footprint.ts";
import { useMapEvent, useMapKeys } from "./use-map-event.ts";

/** As many as the server's filter takes. */
const MAX_CORNERS = 200;
const SAME_CORNER_PX = 10;

interface Props {
  map: MapLibre;
  corners: Position[];
  onChange(corners: Position[]): void;
  /** With no corners where it was cancelled. */
  onEnd(corners?: Position[]): void;
}

/** Takes the corners of an area from clicks, or from Enter at the middle of the map. The first or last again ends it. */
export function AreaDrawer({ map, corners, onChange, onEnd }: Props): ReactNode {
  const isWhole = corners.length >= 3;

  function add(at: LngLat): void {
    const ends = [...corners.slice(0, 1), ...corners.slice(-1)];
    const isRepeat = ends.some((corner) => map.project(corner).dist(map.project(at)) < SAME_CORNER_PX);
    if (isWhole && (isRepeat || corners.length === MAX_CORNERS)) onEnd(corners);
    else if (!isRepeat)
      onChange([
        ...corners,
        at
          .wrap()
          .toArray()
          .map((degrees) => Number(degrees.toFixed(6))) as Position,
      ]);
  }

  useMapEvent(map, "click", ({ lngLat }) => add(lngLat));
  useMapKeys(map, { Enter: () => add(map.getCenter()), Backspace: () => onChange(corners.slice(0, -1)) });
  useWindowEvent("keydown", ({ key }) => key === "Escape" && onEnd());
  useEffect(() => {
    const canvas = map.getCanvas();
    canvas.style.cursor = "crosshair";
    canvas.focus();
    map.doubleClickZoom.disable();
    return () => {
      canvas.style.cursor = "";
      // The second half of a double click that ended the drawing is still to come.
      setTimeout(() => map.doubleClickZoom.enable(), 500);
    };
  }, [map]);

  return (
    <Paper className="drawing-help" shadow="md" p="xs">
      <Group gap="xs" justify="center">
        <Text size="sm" role="status">
          {isWhole
            ? "Add more corners, or click the first to finish."
            : "Click each corner, or move the map and press Enter."}
        </Text>
        <Button size="compact-sm" disabled={!isWhole} onClick={() => onEnd(corners)}>
          Finish
        </Button>
        <Button size="compact-sm" variant="default" onClick={() => onEnd()}>
          Cancel
        </Button>
      </Group>
    </Paper>
  );
}
