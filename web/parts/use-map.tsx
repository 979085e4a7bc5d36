import { Alert } from "@mantine/core";
import type { Map as MapLibre, MapOptions, StyleSpecification } from "maplibre-gl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Bounds } from "../../server/model/layer/bounds.ts";
import { createMap } from "./create-map.ts";

/** A map in this style. Put `canvas` in a positioned element, which it fills. `map` comes once it is drawn. */
export function useMap(
  style: StyleSpecification,
  firstBounds?: Bounds,
  options?: Partial<MapOptions>,
): { map?: MapLibre; canvas: ReactNode } {
  const container = useRef<HTMLDivElement>(null);
  const [made, setMade] = useState<MapLibre | "unsupported">();
  const [first] = useState({ bounds: firstBounds, options });
  useEffect(() => {
    try {
      const created = createMap(container.current as HTMLElement, first.bounds, first.options);
      setMade(created);
      return () => created.remove();
    } catch {
      setMade("unsupported");
    }
  }, [first]);
  const map = made === "unsupported" ? undefined : made;
  // A source whose address changes is replaced. Given new addresses in place, it may restyle its old tiles and keep them.
  useEffect(() => void map?.setStyle(style), [map, style]);

  const canvas = (
    <div ref={container} style={{ position: "absolute", inset: 0 }}>
      {made === "unsupported" && (
        <Alert color="red" m="md" title="The map cannot be drawn">
          This browser has WebGL switched off. Switch it on, or use another.
        </Alert>
      )}
    </div>
  );
  return { map, canvas };
}
