import { Pagination, Text, UnstyledButton } from "@mantine/core";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { locationsOf } from "../../../server/model/layer/layer.ts";
import { at, useApi } from "../../api.ts";
import { Loaded } from "../../parts/states.tsx";
import { counted } from "../../parts/wording.ts";
import { titleOf } from "../fields.ts";
import { Swatch } from "../panel/legend.tsx";
import type { FeaturePage, FeatureView, Stacked } from "../selection.ts";
import { layerPath, type ShownLayer } from "../shown-layers.ts";
import { openChange, useView } from "../view.ts";

const PAGE_SIZE = 100;
const HINTS = 3;

/** All that one layer has at a pin. */
export function StackList({ layer, id, part }: Stacked): ReactNode {
  const [page, setPage] = useState(1);
  const paging = { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE, other: part };
  const query = useApi<FeaturePage>(layerPath(layer, at`/features/${id}/stack`, paging), { keepPrevious: true });
  return (
    <Loaded query={query} what="the listings at this pin">
      {({ total, features }) => (
        <section className="stack-list" aria-label={`${layer.label} at this pin`}>
          <Text component="h2" size="sm" fw={600}>
            <Swatch colour={layer.colour} /> {layer.label}: {counted(total, "listing")}
          </Text>
          <Text size="xs" c="dimmed">
            {total ? addressOf(features, id, Number(part ?? 0)) : "The filters leave none here."}
          </Text>
          <ul>
            {features.map((feature) => (
              <StackItem key={feature.id} layer={layer} feature={feature} />
            ))}
          </ul>
          <Pagination
            size="sm"
            hideWithOnePage
            withControls={false}
            total={Math.ceil(total / PAGE_SIZE)}
            value={page}
            onChange={setPage}
          />
        </section>
      )}
    </Loaded>
  );
}

export function StackItem({ layer, feature }: { layer: ShownLayer; feature: FeatureView }): ReactNode {
  const [view, change] = useView();
  const texts = layer.fields.flatMap((field) => (field.isOwn && field.textIn(feature)) || []);
  return (
    <li>
      <UnstyledButton onClick={() => change({ ...openChange(view, layer.name), feature: feature.id })}>
        <b>{titleOf(layer.fields, feature)}</b>
        <small>{texts.slice(1, 1 + HINTS).join(" · ")}</small>
        <ChevronRight size={16} aria-hidden />
      </UnstyledButton>
    </li>
  );
}

/** A record with several properties has another address at each of its pins. */
function addressOf(features: FeatureView[], id: string, part: number): string | undefined {
  const all = features.map((feature) => ({ id: feature.id, locations: locationsOf(feature.geocoding) }));
  const here =
    all.find((one) => one.id === id)?.locations[part] ??
    all.find(({ locations }) => locations.length === 1)?.locations[0];
  return here?.address;
}
