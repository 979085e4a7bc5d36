import "./table.css";
import { Anchor, CloseButton, Select, Text } from "@mantine/core";
import type { Map as MapLibre } from "maplibre-gl";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { type Parameters, useApi, withQuery } from "../../api.ts";
import { useCan } from "../../parts/session.tsx";
import { Loaded } from "../../parts/states.tsx";
import { counted } from "../../parts/wording.ts";
import type { Position } from "../canvas/footprint.ts";
import { useMapEvent } from "../canvas/use-map-event.ts";
import type { FeaturePage } from "../selection.ts";
import { ExportButton } from "../share/export-button.tsx";
import { layerPath, type ShownLayer } from "../shown-layers.ts";
import { openChange, useView, type View } from "../view.ts";
import { FeatureTable, MAX_TABLE_ROWS } from "./feature-table.tsx";

const SAMPLE_ROWS = 50;
const ROWS: Record<NonNullable<View["table"]>, string> = {
  all: "All rows",
  visible: "In the map's view",
  pinned: "With a pin",
  unpinned: "Without a pin",
};

interface Props {
  map?: MapLibre;
  layer: ShownLayer;
  layers: ShownLayer[];
  onPoint(at?: Position): void;
}

/** The open layer's features, under its filter. */
export function TablePanel({ map, layer: whole, layers, onPoint }: Props): ReactNode {
  const [view, change] = useView();
  const canReview = useCan("editor");
  const [, setMoves] = useState(0);
  useMapEvent(map, "moveend", () => view.table === "visible" && setMoves((moves) => moves + 1));
  const narrowing: Record<keyof typeof ROWS, Parameters> = {
    all: {},
    visible: { bbox: map && boxOf(map) },
    pinned: { pinned: "yes" },
    // No record without a pin is known to be in an area, or out of it.
    unpinned: { pinned: "no", district: undefined, polygon: undefined },
  };
  const layer = { ...whole, filter: { ...whole.filter, ...narrowing[view.table ?? "all"] } };
  const first = useApi<FeaturePage>(layerPath(layer, "/features", { limit: SAMPLE_ROWS }), { keepPrevious: true });
  const total = first.data?.total ?? 0;
  return (
    <section className="map-table" aria-label="Table">
      <header>
        <Select
          size="xs"
          aria-label="The table's layer"
          allowDeselect={false}
          data={layers.map(({ name, label }) => ({ value: name, label }))}
          value={layer.name}
          onChange={(name) => change(openChange(view, name ?? undefined))}
        />
        <Select
          size="xs"
          aria-label="Rows"
          allowDeselect={false}
          data={Object.entries(ROWS).map(([value, label]) => ({ value, label }))}
          value={view.table}
          onChange={(table) => change({ table: table ?? undefined })}
        />
        <Text size="xs" c="dimmed" role="status">
          {first.data && counted(total, "row")}
          {total > MAX_TABLE_ROWS && `, of which the first ${MAX_TABLE_ROWS.toLocaleString("en")} are listed`}
        </Text>
        {view.table === "unpinned" && total > 0 && canReview && (
          <Anchor
            component={Link}
            href={withQuery("/review", { layer: layer.name })}
            size="xs"
            underline="always"
            visibleFrom="md"
          >
            Review them
          </Anchor>
        )}
        <span className="table-export">
          <ExportButton layer={layer} label="Export rows" />
        </span>
        <CloseButton aria-label="Close the table" onClick={() => change({ table: undefined, sort: undefined })} />
      </header>
      <Loaded query={first} what="the table">
        {(page) =>
          total ? (
            <FeatureTable key={layer.name} layer={layer} first={page} onPoint={onPoint} />
          ) : (
            <Text size="sm" c="dimmed" p="xl" ta="center">
              {view.table === "unpinned" && !layer.isFiltered
                ? "Every record has a pin."
                : "No record fits. Loosen the filters, or choose other rows above."}
            </Text>
          )
        }
      </Loaded>
    </section>
  );
}

function boxOf(map: MapLibre): string {
  const edges = map.getBounds().toArray().flat();
  return edges.map((degrees) => Math.min(Math.max(degrees, -180), 180).toFixed(6)).join();
}
