import { groupBy } from "../../../server/lib/group-by.ts";
import { SHAPE } from "../canvas/pins-at.ts";
import { ShapeList } from "./shape-list.tsx";
import "./details.css";
import { ActionIcon, CloseButton, Text } from "@mantine/core";
import { ArrowLeft } from "lucide-react";
import type { Map as MapLibre } from "maplibre-gl";
import { type ReactNode, useEffect, useRef } from "react";
import { Swatch } from "../panel/legend.tsx";
import { stackOf } from "../selection.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { NO_SELECTION, useView } from "../view.ts";
import { FeatureDetails } from "./feature-details.tsx";
import { StackList } from "./stack-list.tsx";

interface Props {
  map?: MapLibre;
  layers: ShownLayer[];
  /** It is for visitors, and links to no other screen. */
  isPublic?: boolean;
}

/** The selected feature, or else all that is at the clicked pin. */
export function DetailsPanel({ map, layers, isPublic = false }: Props): ReactNode {
  const [view, change] = useView();
  const panel = useRef<HTMLElement>(null);
  const stack = stackOf(view, layers);
  const layer = view.feature ? layers.find(({ name }) => name === view.layer) : undefined;
  const shown = layer ? view.feature : stack[0]?.id && "stack";
  const isOfShapes = stack[0]?.part === SHAPE;
  const opened = useRef(shown);
  useEffect(() => {
    // A row that was opened keeps the focus, for the next. A page that embeds the map keeps it too, on loading.
    if (shown !== opened.current && !document.activeElement?.closest(".map-table")) panel.current?.focus();
    opened.current = shown;
  }, [shown]);
  if (!shown) return null;

  function close(): void {
    change(NO_SELECTION);
    map?.getCanvas().focus();
  }

  return (
    <aside
      ref={panel}
      className="map-details"
      aria-label="Details"
      tabIndex={-1}
      onKeyDown={({ key, currentTarget, target }) =>
        key === "Escape" && currentTarget.contains(target as Node) && close()
      }
    >
      <header>
        {layer && stack.length > 0 && (
          <ActionIcon
            variant="subtle"
            color="gray.7"
            aria-label="Back to all at this pin"
            onClick={() => change({ feature: undefined })}
          >
            <ArrowLeft size={17} />
          </ActionIcon>
        )}
        {layer && <Swatch colour={layer.colour} />}
        <Text className="eyebrow" flex={1} truncate>
          {layer?.label ?? (isOfShapes ? "At this spot" : "At this pin")}
        </Text>
        <CloseButton aria-label="Close the details" onClick={close} />
      </header>
      {layer && view.feature ? (
        <FeatureDetails key={view.feature} map={map} layer={layer} id={view.feature} isPublic={isPublic} />
      ) : isOfShapes ? (
        [...groupBy(stack, (one) => one.layer)].map(([own, shapes]) => (
          <ShapeList key={own.name} layer={own} ids={shapes.map(({ id }) => id)} />
        ))
      ) : (
        stack.map((pin) => <StackList key={`${pin.layer.name}/${pin.id}`} {...pin} />)
      )}
    </aside>
  );
}
