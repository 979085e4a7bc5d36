import type { Map as MapLibre, MapOptions } from "maplibre-gl";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { joinBounds } from "../../server/model/layer/layer.ts";
import { useBackground } from "../parts/background.ts";
import { BackgroundControl } from "../parts/background-control.tsx";
import type { MapSetup } from "../parts/town.ts";
import { showFootprint } from "./canvas/camera.ts";
import type { Position } from "./canvas/footprint.ts";
import type { Marks } from "./canvas/marks.ts";
import { PinPicker } from "./canvas/pin-picker.tsx";
import { type DrawnLots, useLayerMap } from "./canvas/use-layer-map.tsx";
import type { Colouring } from "./colours.ts";
import { useSelectedFootprint } from "./selection.ts";
import type { ShownLayer } from "./shown-layers.ts";
import { useColourings } from "./use-colourings.ts";
import { useDistricts } from "./use-districts.ts";
import { backgroundChange, useView } from "./view.ts";

interface Staging {
  setup: MapSetup;
  layers: ShownLayer[];
  /** The corners of an area, while it is being drawn. */
  draft?: Position[];
  marks?: Pick<Marks, "found" | "pointed">;
  lots?: DrawnLots;
  /** Something else takes the map's clicks. */
  isBusy?: boolean;
  options?: Partial<MapOptions>;
}

interface Stage {
  map?: MapLibre;
  /** The map and its own controls, for a positioned element. */
  stage: ReactNode;
  colourings: Map<string, Colouring>;
}

/** The map as the URL describes it, which the screen and the embedded map share. */
export function useStage({ setup, layers, draft, marks, lots, isBusy, options }: Staging): Stage {
  const [view, change] = useView();
  const background = useBackground([view.background, (choice) => change(backgroundChange(choice))]);
  const colourings = useColourings(layers);
  const districts = useDistricts();
  const footprint = useSelectedFootprint(view, layers);
  const selected = isBusy ? undefined : footprint;
  const allMarks = { ...marks, selected, area: draft ?? cornersOf(view.polygon), isDrawing: Boolean(draft) };
  const bounds = setup.bounds ?? layers.map((layer) => layer.bounds).reduce(joinBounds, null) ?? undefined;
  const { map, canvas } = useLayerMap(
    { base: background.style, view, layers, colourings, marks: allMarks, lots, districts },
    bounds,
    options,
  );

  // A link to a feature that gives no camera of its own opens on the feature's street.
  const linked = useRef(location.hash ? undefined : view.feature);
  const follow = useEffectEvent(() => {
    if (!map || !selected) return;
    showFootprint(map, selected, view.feature !== undefined && view.feature === linked.current);
    linked.current = undefined;
  });
  const place = map && selected?.bounds.join();
  useEffect(() => void (place && follow()), [place]);

  const stage = (
    <>
      {canvas}
      {map && !draft && !isBusy && <PinPicker map={map} layers={layers} />}
      <div className="crosshair" />
      <BackgroundControl map={map} background={background} />
    </>
  );
  return { map, stage, colourings };
}

function cornersOf(polygon = ""): Position[] {
  const numbers = polygon.split(",").map(Number);
  const corners = numbers.flatMap((lon, n): Position[] => (n % 2 ? [] : [[lon, numbers[n + 1] ?? Number.NaN]]));
  return corners.flat().every(Number.isFinite) ? corners : [];
}
