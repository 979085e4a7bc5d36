import { Skeleton, UnstyledButton } from "@mantine/core";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp, MapPinOff } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { pinOf } from "../../../server/model/layer/layer.ts";
import { at, useApi } from "../../api.ts";
import { Failure } from "../../parts/states.tsx";
import type { Position } from "../canvas/footprint.ts";
import type { Field } from "../fields.ts";
import type { FeaturePage, FeatureView } from "../selection.ts";
import { layerPath, type ShownLayer } from "../shown-layers.ts";
import { useView } from "../view.ts";
import { useRows } from "./use-rows.ts";

/** Firefox draws no element much taller than this many rows. */
export const MAX_TABLE_ROWS = 500_000;
const ROW_PX = 30;
const CHARACTER_PX = 6.6;
const MAX_COLUMN_CHARACTERS = 32;
const KEY_STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

interface Props {
  layer: ShownLayer;
  /** Its rows set the columns' widths. */
  first: FeaturePage;
  onPoint(at?: Position): void;
}

/** Only the rows in sight exist. The arrow keys move through them, and Enter opens one. */
export function FeatureTable({ layer, first, onPoint }: Props): ReactNode {
  const [view, change] = useView();
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState(-1);
  const count = Math.min(first.total, MAX_TABLE_ROWS);
  const virtual = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 8,
    scrollMargin: ROW_PX,
    scrollPaddingStart: ROW_PX,
  });
  const items = virtual.getVirtualItems();
  const order = { sort: view.sort?.replace(/^-/, ""), descending: view.sort?.startsWith("-") };
  const { rowAt, error } = useRows(layer, order, items[0]?.index ?? 0, items.at(-1)?.index ?? 0);

  const place = useApi<{ row: number | null }>(
    view.feature && layerPath(layer, at`/features/${view.feature}/row`, order),
  );
  const selectedRow = place.data?.row ?? undefined;
  useEffect(() => {
    if (selectedRow === undefined) return;
    setCursor(selectedRow);
    virtual.scrollToIndex(selectedRow);
  }, [selectedRow, virtual]);
  useEffect(() => () => onPoint(undefined), [onPoint]);

  const select = (feature?: FeatureView): void => feature && change({ feature: feature.id, stack: undefined });
  const point = (feature?: FeatureView): void => onPoint(feature && pinOf(feature.geocoding));

  function sortBy({ key }: Field): void {
    change({ sort: view.sort === key ? `-${key}` : view.sort === `-${key}` ? undefined : key });
    virtual.scrollToOffset(0);
  }

  function press(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (event.target !== event.currentTarget) return;
    if (event.key === "Enter") select(rowAt(cursor));
    if (!step) return;
    event.preventDefault();
    const next = Math.min(Math.max(cursor + step, 0), count - 1);
    setCursor(next);
    point(rowAt(next));
    virtual.scrollToIndex(next);
  }

  if (error) return <Failure title="Cannot load these rows" error={error} />;
  const widths = layer.fields.map((field) => widthOf(field, first.features));
  const hasCursor = items.some(({ index }) => index === cursor);
  return (
    <div ref={scroller} className="feature-table">
      <table
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table whose rows are chosen by keyboard is a grid.
        role="grid"
        tabIndex={0}
        aria-label={layer.label}
        aria-rowcount={count + 1}
        aria-activedescendant={hasCursor ? `${id}-${cursor}` : undefined}
        style={{ "--row": `${ROW_PX}px`, "--columns": widths.join(" ") } as object}
        onKeyDown={press}
        onMouseLeave={() => point()}
        onBlur={() => point()}
      >
        <thead>
          <tr aria-rowindex={1}>
            {layer.fields.map((field) => {
              const direction = field.key === order.sort ? (order.descending ? "descending" : "ascending") : undefined;
              return (
                <th key={field.key} aria-sort={direction} data-type={field.type}>
                  <UnstyledButton onClick={() => sortBy(field)}>
                    <span>{field.label}</span>
                    {direction && (order.descending ? <ArrowDown size={13} /> : <ArrowUp size={13} />)}
                  </UnstyledButton>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody style={{ height: count * ROW_PX }}>
          {items.map(({ index }) => {
            const feature = rowAt(index);
            return (
              <tr
                key={index}
                id={`${id}-${index}`}
                aria-rowindex={index + 2}
                aria-selected={feature !== undefined && feature.id === view.feature}
                data-cursor={index === cursor || undefined}
                style={{ top: index * ROW_PX }}
                onClick={() => select(feature)}
                onMouseEnter={() => point(feature)}
              >
                {layer.fields.map((field, column) => (
                  <Cell key={field.key} field={field} feature={feature} isFirst={column === 0} />
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Cell({ field, feature, isFirst }: { field: Field; feature?: FeatureView; isFirst: boolean }): ReactNode {
  if (!feature)
    return (
      <td>
        <Skeleton height={8} mt={11} width="70%" animate={false} />
      </td>
    );
  const text = field.textIn(feature).replaceAll("\n", "; ");
  return (
    <td data-type={field.type} title={text}>
      {isFirst && feature.geocoding.status !== "matched" && <MapPinOff size={13} role="img" aria-label="No pin" />}
      {text}
    </td>
  );
}

function widthOf(field: Field, features: FeatureView[]): string {
  const longest = Math.max(field.label.length + 2, ...features.map((feature) => field.textIn(feature).length));
  const characters = Math.min(longest, MAX_COLUMN_CHARACTERS) + 4;
  return `minmax(${characters * CHARACTER_PX}px, ${characters}fr)`;
}
