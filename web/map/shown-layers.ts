import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import type { ListedLayer } from "../../server/contract/layers.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { at, type Parameters, useApi, withQuery } from "../api.ts";
import { layerColour } from "./colours.ts";
import { type Field, fieldsOf } from "./fields.ts";
import type { Show, View } from "./view.ts";

/** How soon a newly published run appears on an open map. */
const REFRESH_MS = 10_000;
/** A layer with more pins than this opens as clusters. */
const MANY_PINS = 600;

/** A layer as the view has it. Its counts and age are those at the view's time. */
export interface ShownLayer extends Omit<ListedLayer, "fields"> {
  label: string;
  fields: Field[];
  colour: string;
  colourBy?: Field;
  show: Show;
  isVisible: boolean;
  where: string[];
  /** The parameters that select what it shows. */
  filter: Parameters;
  isFiltered: boolean;
}

export function useShownLayers(view: View): { listed: UseQueryResult<ListedLayer[]>; layers: ShownLayer[] } {
  const listed = useApi<ListedLayer[]>("/api/layers", { refreshMs: REFRESH_MS });
  const { asOf } = view;
  const earlier = useApi<ListedLayer[]>(asOf && withQuery("/api/layers", { asOf }), { keepPrevious: true }).data;
  const layers = useMemo(
    () =>
      (listed.data ?? []).map((layer, index) => {
        const { features, pinned, observedAt } = (asOf && earlier?.find(({ name }) => name === layer.name)) || layer;
        return { ...shown(layer, index, view), features, pinned, observedAt };
      }),
    [listed.data, earlier, asOf, view],
  );
  return { listed, layers };
}

/** One of a layer's own routes, under its filter. The path changes with the layer, so a new run is read afresh. */
export function layerPath(layer: ShownLayer, route: string, parameters: Parameters = {}): string {
  return withQuery(at`/api/layers/${layer.name}` + route, { ...layer.filter, revision: layer.revision, ...parameters });
}

export function hasShapes({ forms }: Pick<ListedLayer, "forms">): boolean {
  return forms.some((form) => form !== "point");
}

function shown(layer: ListedLayer, index: number, view: View): ShownLayer {
  const { q, district, polygon, asOf } = view;
  const { where = [], colour, show } = view.looks.get(layer.name) ?? {};
  const fields = fieldsOf(layer);
  return {
    ...layer,
    label: labelOf(layer.name),
    fields,
    colour: layerColour(index),
    colourBy: fields.find((field) => field.key === colour),
    show: show ?? (layer.pinned > MANY_PINS && !hasShapes(layer) ? "clusters" : "pins"),
    isVisible: view.layers?.includes(layer.name) ?? true,
    where,
    filter: { q, where, district, polygon, asOf, geometry: show === "lots" ? "shape" : undefined },
    isFiltered: Boolean(q || polygon || where.length || district.length),
  };
}
