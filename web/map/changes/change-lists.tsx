import { Text, UnstyledButton } from "@mantine/core";
import { type Map as MapLibre, Marker } from "maplibre-gl";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { ChangeList } from "../../../server/contract/changes.ts";
import type { Sent } from "../../../server/contract/sent.ts";
import {
  describeDifferences,
  describeWhy,
  type FeatureChange,
  type Kind,
} from "../../../server/model/layer/changes.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { dateOf } from "../../parts/wording.ts";
import { useShownPart } from "../../places/shown-part.tsx";
import { showPoint } from "../canvas/camera.ts";
import type { Position } from "../canvas/footprint.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { openChange, useView } from "../view.ts";

interface Props {
  map?: MapLibre;
  layer: ShownLayer;
  list: Sent<ChangeList>;
}

const DIFFERENCES_SHOWN = 3;

/** The count of each kind of change, and the list of the chosen kind, which is also ringed on the map. */
export function ChangeLists({ map, layer, list }: Props): ReactNode {
  const [kind, setKind] = useState(list.counts.find(({ count }) => count)?.kind ?? "added");
  const changes = useMemo(() => list.news.filter((one) => one.kind === kind), [list, kind]);
  useRings(map, changes, kind);
  const unlisted = (list.counts.find((one) => one.kind === kind)?.count ?? 0) - changes.length;
  return (
    <>
      <div className="change-counts">
        {list.counts.map(({ kind: one, count }) => (
          <UnstyledButton key={one} data-change={one} aria-pressed={one === kind} onClick={() => setKind(one)}>
            <b>{count.toLocaleString("en")}</b> {labelOf(one)}
          </UnstyledButton>
        ))}
      </div>
      <Rows key={kind} {...{ map, layer, changes }} label={labelOf(kind)} />
      {unlisted > 0 && <Text size="sm">The download has {unlisted.toLocaleString("en")} more.</Text>}
    </>
  );
}

function Rows({
  map,
  layer,
  changes,
  label,
}: Omit<Props, "list"> & { changes: Sent<FeatureChange>[]; label: string }): ReactNode {
  const [view, change] = useView();
  const [shown, more] = useShownPart(changes);
  function open({ id, pin, change: kind, why }: Sent<FeatureChange>): void {
    if (map && pin) showPoint(map, pin as Position, true);
    // One that was dropped or has closed still has a history.
    if (kind !== "gone" || why === "dropped" || why === "closed" || why === "closure confirmed")
      change({ ...openChange(view, layer.name), feature: id });
  }
  return (
    <>
      <ul aria-label={label}>
        {shown.map((one) => (
          <li key={one.id}>
            <UnstyledButton onClick={() => open(one)}>
              <b>{one.caption?.name ?? "Untitled"}</b>
              <span>{one.caption?.address}</span>
              {describeDifferences(one.differences)
                .slice(0, DIFFERENCES_SHOWN)
                .map((difference) => (
                  <small key={difference}>{difference}</small>
                ))}
              <small>{[dateOf(one.at), one.why && describeWhy(one.why)].filter(Boolean).join(" · ")}</small>
            </UnstyledButton>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

function useRings(map: MapLibre | undefined, changes: Sent<FeatureChange>[], kind: Kind): void {
  useEffect(() => {
    if (!map) return undefined;
    const rings = changes.flatMap(({ pin }) => {
      const element = Object.assign(document.createElement("div"), { className: "change-ring", ariaHidden: "true" });
      element.dataset.change = kind;
      return pin ? new Marker({ element }).setLngLat(pin as Position).addTo(map) : [];
    });
    return (): void => {
      for (const ring of rings) ring.remove();
    };
  }, [map, changes, kind]);
}
