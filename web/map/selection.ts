import type { UseQueryResult } from "@tanstack/react-query";
import type { FeaturePage, FeatureView } from "../../server/contract/layers.ts";
import { pinOf } from "../../server/model/layer/layer.ts";
import { at, useApi, withQuery } from "../api.ts";
import type { Position } from "./canvas/marks.ts";
import type { ShownLayer } from "./shown-layers.ts";
import type { View } from "./view.ts";

export type { FeaturePage, FeatureView };

export function useFeature(layer: ShownLayer | undefined, id: string | undefined): UseQueryResult<FeatureView> {
  const query = { asOf: layer?.filter.asOf, revision: layer?.revision };
  return useApi(layer && id ? withQuery(at`/api/layers/${layer.name}/features/${id}`, query) : undefined);
}

/** The pins of the view's stack that are on the map. */
export function stackOf(view: View, layers: ShownLayer[]): { layer: ShownLayer; id: string }[] {
  return view.stack.flatMap((pin) => {
    const [name, id = ""] = pin.split("/");
    const layer = layers.find((other) => other.name === name && other.isVisible);
    return layer ? [{ layer, id }] : [];
  });
}

/** Where the selected feature or stack is. */
export function useSelectedPin(view: View, layers: ShownLayer[]): Position | undefined {
  const [first] = stackOf(view, layers);
  const layer = view.feature ? layers.find(({ name }) => name === view.layer) : first?.layer;
  const feature = useFeature(layer, view.feature ?? first?.id).data;
  return feature && pinOf(feature.geocoding);
}
