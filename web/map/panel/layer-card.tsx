import { Anchor, Checkbox, Text, UnstyledButton } from "@mantine/core";
import { ChevronDown, TriangleAlert } from "lucide-react";
import type { Map as MapLibre } from "maplibre-gl";
import { type ReactNode, useEffect, useRef } from "react";
import { Link } from "wouter";
import { at } from "../../api.ts";
import { INK } from "../../parts/base-style.ts";
import type { Colouring } from "../colours.ts";
import { filterOn, withFilter } from "../conditions.ts";
import { LayerEdits } from "../edits/layer-edits.tsx";
import { MergedControls } from "../merged/merged-controls.tsx";
import { ExportButton } from "../share/export-button.tsx";
import type { ShownLayer } from "../shown-layers.ts";
import { lookChange, openChange, useView } from "../view.ts";
import { FieldFilters } from "./field-filters.tsx";
import { CountButton, LayerActions, LayerStyle } from "./layer-controls.tsx";
import { LayerFacts } from "./layer-facts.tsx";
import { Legend } from "./legend.tsx";
import { NearFilter } from "./near-filter.tsx";

const TROUBLES: Record<string, string> = {
  held: "The last crawl looked wrong, and is held.",
  failed: "The last crawl failed.",
  discarded: "The last crawl looked wrong, and was discarded.",
  incomplete: "The last crawl did not reach the end of the list.",
  shrinking: "Its list has shrunk a lot over the last crawls.",
  overdue: "A crawl is overdue.",
};

interface Props {
  map?: MapLibre;
  layer: ShownLayer;
  layers: ShownLayer[];
  colouring?: Colouring;
  onToggle(): void;
}

/** A layer's switch, counts and legend, and when it is open, its controls. */
export function LayerCard({ map, layer, layers, colouring, onToggle }: Props): ReactNode {
  const [view, change] = useView();
  const { name, label, colourBy, where, isVisible } = layer;
  const isOpen = view.layer === name;
  const troubled = layer.sources.find((source) => TROUBLES[source.state]);
  const card = useRef<HTMLElement>(null);
  const legendRows = colouring?.entries.length;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a legend makes the card taller.
  useEffect(() => void (isOpen && card.current?.scrollIntoView({ block: "nearest" })), [isOpen, legendRows]);

  function toggleValue(value: string): void {
    if (!colourBy) return;
    const filter = filterOn(colourBy, where);
    const values = filter.values.includes(value)
      ? filter.values.filter((other) => other !== value)
      : [...filter.values, value];
    change(lookChange(name, { where: withFilter(colourBy, where, { ...filter, values }) }));
  }

  return (
    <section ref={card} className="layer-card" data-open={isOpen || undefined} aria-label={label}>
      <header>
        <Checkbox
          aria-label={label}
          checked={isVisible}
          onChange={onToggle}
          color={layer.colour}
          iconColor={INK}
          radius="xl"
        />
        <h3>
          <UnstyledButton aria-expanded={isOpen} onClick={() => change(openChange(view, isOpen ? undefined : name))}>
            <span>{label}</span>
            <ChevronDown size={16} aria-hidden />
          </UnstyledButton>
        </h3>
        {!isOpen && layer.observedAt && <ExportButton layer={layer} />}
      </header>
      <div className="layer-summary">
        <LayerFacts layer={layer} onUnpinned={() => change({ ...openChange(view, name), table: "unpinned" })} />
        {troubled && (
          <Text className="layer-trouble">
            <TriangleAlert size={13} aria-hidden /> {TROUBLES[troubled.state]}{" "}
            {layer.observedAt && !["incomplete", "shrinking"].includes(troubled.state) && "This is the last good one. "}
            <Anchor component={Link} href={at`/sources/${troubled.name}`} inherit underline="always" c="inherit">
              See why
            </Anchor>
          </Text>
        )}
      </div>
      <div className="layer-body">
        <MergedControls layer={layer} isOpen={isOpen} />
        {isOpen && <LayerStyle layer={layer} />}
        {isVisible && <Legend layer={layer} colouring={colouring} onToggle={toggleValue} />}
        <FieldFilters layer={layer} canAdd={isOpen} />
        <NearFilter layer={layer} layers={layers} canAdd={isOpen} />
        {isOpen && <CountButton layer={layer} />}
        {isOpen && <LayerActions map={map} layer={layer} />}
        <LayerEdits layer={layer} isOpen={isOpen} />
      </div>
    </section>
  );
}
