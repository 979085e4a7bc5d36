import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import type { MergedSummary } from "../../server/contract/inventory.ts";
import type { ListedLayer } from "../../server/contract/layers.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { type Unit, unitOf } from "../../server/model/town/distance.ts";
import { at, type Parameters, useApi, useApis, withQuery } from "../api.ts";
import { useMapSetup } from "../parts/town.ts";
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
  /** Set while it has one row for each business. */
  merged?: Merging;
}

/** Neither is set until the layer has been merged. */
interface Merging {
  summary?: MergedSummary;
  error?: Error;
}

export function useShownLayers(view: View): { listed: UseQueryResult<ListedLayer[]>; layers: ShownLayer[] } {
  const listed = useApi<ListedLayer[]>("/api/layers", { refreshMs: REFRESH_MS });
  const { asOf } = view;
  const unit = unitOf(useMapSetup().data?.town?.country);
  const earlier = useApi<ListedLayer[]>(asOf && withQuery("/api/layers", { asOf }), { keepPrevious: true }).data;
  const merging = useMerging(listed.data, view);
  const mergedEarlier = useMerging(asOf ? listed.data : [], view, asOf);
  const layers = useMemo(
    () =>
      (listed.data ?? []).map((plain, index) => {
        const layer = { ...plain, ...merging.get(plain.name)?.summary };
        const merged = (asOf ? mergedEarlier : merging).get(plain.name);
        const then = merged ? merged.summary : asOf && earlier?.find(({ name }) => name === layer.name);
        const { features, pinned, observedAt } = then || layer;
        const near = listed.data?.find(({ name }) => name === view.looks.get(layer.name)?.near);
        const revision = near ? `${layer.revision}-${near.revision}` : layer.revision;
        return { ...shown(layer, index, view, unit), features, pinned, observedAt, revision, merged };
      }),
    [listed.data, earlier, merging, mergedEarlier, asOf, view, unit],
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

/** The merged views that are switched on, by their layers. It stays the same object while they do. */
function useMerging(layers: ListedLayer[] | undefined, { looks }: View, asOf?: string): Map<string, Merging> {
  const names = (layers ?? []).flatMap(({ name }) => (looks.get(name)?.merged ? name : []));
  const paths = names.map((name) => withQuery(at`/api/layers/${name}/merged`, { asOf }));
  const queries = useApis<MergedSummary>(paths, { refreshMs: !asOf && REFRESH_MS });
  const all = queries.map(({ data, error }, n): [string, Merging] => [
    names[n] as string,
    { summary: data, error: error ?? undefined },
  ]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the list is new at every drawing, and its text is not.
  return useMemo(() => new Map(all), [JSON.stringify(all)]);
}

function shown(layer: ListedLayer, index: number, view: View, unit: Unit): ShownLayer {
  const { q, district, polygon, asOf } = view;
  const { where = [], colour, show, merged, near, within, nearWhere } = view.looks.get(layer.name) ?? {};
  const fields = fieldsOf(layer, near ? unit : undefined);
  return {
    ...layer,
    label: labelOf(layer.name),
    fields,
    colour: layerColour(index),
    colourBy: fields.find((field) => field.key === colour),
    show: show ?? (layer.pinned > MANY_PINS && !hasShapes(layer) ? "clusters" : "pins"),
    isVisible: view.layers?.includes(layer.name) ?? true,
    where,
    filter: {
      q,
      where,
      district,
      polygon,
      asOf,
      merged: merged && "yes",
      ...(near && { near, within, nearWhere }),
      geometry: show === "lots" ? "shape" : undefined,
    },
    isFiltered: Boolean(q || near || polygon || where.length || district.length),
  };
}
