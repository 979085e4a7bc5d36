import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import type { FeaturePage, FeatureView } from "../../server/contract/layers.ts";
import { SHOWN_UNASKED } from "../../server/model/layer/layer-shapes.ts";
import { at, useApi, withQuery } from "../api.ts";
import { type Footprint, footprintOf } from "./canvas/footprint.ts";
import { type Pin, SHAPE } from "./canvas/pins-at.ts";
import type { ShownLayer } from "./shown-layers.ts";
import type { View } from "./view.ts";

export type { FeaturePage, FeatureView };

export function useFeature(layer: ShownLayer | undefined, id: string | undefined): UseQueryResult<FeatureView> {
  const { asOf, merged, near, within, nearWhere } = layer?.filter ?? {};
  const query = { asOf, merged, near, within, nearWhere, revision: layer?.revision };
  return useApi(layer && id ? withQuery(at`/api/layers/${layer.name}/features/${id}`, query) : undefined);
}

export interface Stacked extends Pick<Pin, "id" | "part"> {
  layer: ShownLayer;
}

/** The pins and shapes of the view's stack that are on the map. */
export function stackOf(view: View, layers: ShownLayer[]): Stacked[] {
  return view.stack.flatMap((pin) => {
    const [name, id = "", part] = pin.split("/");
    const layer = layers.find((other) => other.name === name && other.isVisible);
    return layer ? [{ layer, id, part: part === SHAPE ? part : Number(part) || undefined }] : [];
  });
}

/** Where the selected feature or stack is. A feature that is drawn as its shape has no pins to ring. */
export function useSelectedFootprint(view: View, layers: ShownLayer[]): Footprint | undefined {
  const [first] = stackOf(view, layers);
  const layer = view.feature ? layers.find(({ name }) => name === view.layer) : first?.layer;
  const feature = useFeature(layer, view.feature ?? first?.id).data;
  const footprint = useMemo(() => feature && footprintOf(feature), [feature]);
  if (!feature || !footprint) return undefined;
  if (!view.feature) {
    const pin = first?.part === SHAPE ? undefined : footprint.pins[first?.part ?? 0];
    return pin && { pins: [pin], bounds: [...pin, ...pin] };
  }
  const isShown =
    layer?.show === "lots" || (layer?.show === "pins" && SHOWN_UNASKED.some((kind) => kind === feature.shapeKind));
  return isShown && feature.shape && footprint.outline ? { ...footprint, pins: [] } : footprint;
}
