import { useRef } from "react";
import type { ColumnSummary } from "../../server/contract/layers.ts";
import { useApis } from "../api.ts";
import { type Colouring, colouringOf } from "./colours.ts";
import { withFilter } from "./conditions.ts";
import type { Field } from "./fields.ts";
import { layerPath, type ShownLayer } from "./shown-layers.ts";

/** The colours of each layer that is coloured by a field. They hold while a new filter's counts load. */
export function useColourings(layers: ShownLayer[]): Map<string, Colouring> {
  const coloured = layers.flatMap((layer) =>
    layer.isVisible && layer.colourBy && layer.show !== "heat" ? [{ layer, field: layer.colourBy }] : [],
  );
  const summaries = useApis<ColumnSummary>(
    // A value that is switched off in the legend still shows how many it would bring.
    coloured.map(({ layer, field }) => summaryPath(layer, field, field.type === "text")),
  );
  const latest = useRef(new Map<string, ColumnSummary>()).current;
  return new Map(
    coloured.flatMap(({ layer, field }, index): [string, Colouring][] => {
      const key = `${layer.name}/${field.key}`;
      const summary = summaries[index]?.data ?? latest.get(key);
      if (!summary) return [];
      latest.set(key, summary);
      return [[layer.name, colouringOf(field, summary)]];
    }),
  );
}

export function summaryPath(layer: ShownLayer, field: Field, withoutOwnFilter = true): string {
  const where = withoutOwnFilter ? withFilter(field, layer.where) : layer.where;
  return layerPath(layer, "/summary", { column: field.key, where });
}
