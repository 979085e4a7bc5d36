import { LngLatBounds, type Map as MapLibre, type StyleSpecification } from "maplibre-gl";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { PreviewRecord } from "../../server/contract/teaching.ts";
import type { Bounds } from "../../server/model/layer/bounds.ts";
import { useBackground } from "../parts/background.ts";
import { BackgroundControl } from "../parts/background-control.tsx";
import { createMap, FIT } from "../parts/create-map.ts";

type Point = [lon: number, lat: number];

export function PreviewMap({ records, bounds }: { records: PreviewRecord[]; bounds?: Bounds }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [map, setMap] = useState<MapLibre | null>();
  const [firstBounds] = useState(bounds);
  const background = useBackground();
  const points = useMemo(
    () =>
      records.flatMap(({ located }): Point[] =>
        located?.geocoding.status === "matched"
          ? [[located.geocoding.location.lon, located.geocoding.location.lat]]
          : [],
      ),
    [records],
  );

  useEffect(() => {
    try {
      const created = createMap(container.current as HTMLElement, firstBounds);
      setMap(created);
      return () => created.remove();
    } catch {
      // With no WebGL, the list of records still says where each one is.
      setMap(null);
    }
  }, [firstBounds]);
  useEffect(() => void map?.setStyle(withPins(background.style, points)), [map, background.style, points]);
  useEffect(() => {
    if (points.length)
      map?.fitBounds(
        points.reduce((all, point) => all.extend(point), new LngLatBounds()),
        { ...FIT, animate: false },
      );
  }, [map, points]);

  return (
    <div className="teach-map" hidden={map === null}>
      <div ref={container} />
      <BackgroundControl map={map ?? undefined} background={background} />
    </div>
  );
}

function withPins(style: StyleSpecification, coordinates: Point[]): StyleSpecification {
  const paint = {
    "circle-color": "#f76707",
    "circle-radius": 5,
    "circle-stroke-color": "white",
    "circle-stroke-width": 1.5,
  };
  return {
    ...style,
    sources: { ...style.sources, pins: { type: "geojson", data: { type: "MultiPoint", coordinates } } },
    layers: [...style.layers, { id: "pins", type: "circle", source: "pins", paint }],
  };
}
