import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { counted } from "../../parts/wording.ts";
import { Swatch } from "../panel/legend.tsx";
import { useFeature } from "../selection.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { StackItem } from "./stack-list.tsx";

const MAX_LISTED = 30;

/** The lines and polygons of one layer that lie under a click. */
export function ShapeList({ layer, ids }: { layer: ShownLayer; ids: string[] }): ReactNode {
  return (
    <section className="stack-list" aria-label={`${layer.label} here`}>
      <Text component="h2" size="sm" fw={600}>
        <Swatch colour={layer.colour} /> {layer.label}: {counted(ids.length, "shape")}
      </Text>
      {ids.length > MAX_LISTED && (
        <Text size="xs" c="dimmed">
          These are the first {MAX_LISTED}. Zoom in, or filter the layer, to reach the others.
        </Text>
      )}
      <ul>
        {ids.slice(0, MAX_LISTED).map((id) => (
          <ShapeItem key={id} layer={layer} id={id} />
        ))}
      </ul>
    </section>
  );
}

function ShapeItem({ layer, id }: { layer: ShownLayer; id: string }): ReactNode {
  const { data, error } = useFeature(layer, id);
  return data ? <StackItem layer={layer} feature={data} /> : <li>{error?.message ?? "Loading…"}</li>;
}
