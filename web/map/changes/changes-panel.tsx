import "./changes.css";
import { Alert, Anchor, Button, CloseButton, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import type { Map as MapLibre } from "maplibre-gl";
import { type ReactNode, useEffect, useRef } from "react";
import type { ChangeList } from "../../../server/contract/changes.ts";
import type { Sent } from "../../../server/contract/sent.ts";
import { DownloadMenu } from "../../analysis/download-menu.tsx";
import { at, useApi, withQuery } from "../../api.ts";
import { Loading } from "../../parts/states.tsx";
import { counted, dateOf, isoDayOf } from "../../parts/wording.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { mergedChange, openChange, useView } from "../view.ts";
import { ChangeLists } from "./change-lists.tsx";
import { periodsUpTo } from "./periods.ts";

interface Props {
  map?: MapLibre;
  layer: ShownLayer;
  layers: ShownLayer[];
  since: string;
}

/** A year that is still being typed is no date yet. */
const WHOLE_DAY = /^[12]\d{3}-\d\d-\d\d$/;

/** What came, changed, moved and went in a layer since a day. A record that is opened lies over it. */
export function ChangesPanel({ map, layer, layers, since }: Props): ReactNode {
  const [view, change] = useView();
  const panel = useRef<HTMLElement>(null);
  const isCovered = Boolean(view.feature || view.stack.length);
  useEffect(() => void (isCovered || panel.current?.focus({ preventScroll: true })), [isCovered]);
  const today = isoDayOf(new Date().toISOString());
  const asked = { since, merged: layer.filter.merged };
  const query = useApi<Sent<ChangeList>>(
    withQuery(at`/api/layers/${layer.name}/changes`, { ...asked, revision: layer.revision }),
  );
  const list = query.data;
  const fileOf = (label: string, ending: string): { label: string; path: string; name: string } => ({
    label,
    path: withQuery(at`/layers/${layer.name}/changes.${ending}`, { ...asked, news: true }),
    name: `${layer.label}, changes from ${since} to ${today}.${ending}`,
  });

  return (
    <aside ref={panel} className="map-details" aria-label="Changes" tabIndex={-1} inert={isCovered}>
      <header>
        <Text className="eyebrow" flex={1}>
          Changes
        </Text>
        <CloseButton aria-label="Close the changes" onClick={() => change({ since: undefined })} />
      </header>
      <div className="changes">
        <Group grow gap="xs">
          <NativeSelect
            label="In"
            data={layers.map(({ name, label }) => ({ value: name, label }))}
            value={layer.name}
            onChange={({ target }) => change(openChange(view, target.value))}
          />
          <DayInput since={since} today={today} onChange={(day) => change({ since: day })} />
        </Group>
        <Group gap={4}>
          {periodsUpTo(today).map((period) => (
            <Button
              key={period.label}
              size="compact-xs"
              px={4}
              variant={period.since === since ? "filled" : "default"}
              aria-pressed={period.since === since}
              onClick={() => change({ since: period.since })}
            >
              {period.label}
            </Button>
          ))}
        </Group>
        {layer.sources.length > 1 && !layer.merged && (
          <Text size="xs">
            These are each source's own listings.{" "}
            <Anchor
              component="button"
              inherit
              underline="always"
              onClick={() => change(mergedChange(layer.name, true))}
            >
              Count each business once
            </Anchor>
          </Text>
        )}
        {query.error && (
          <Alert color="orange" title="There is no list" role="alert">
            {query.error.message}
          </Alert>
        )}
        {query.isPending && <Loading what="the changes" />}
        {list && (
          <>
            <Group justify="space-between" wrap="nowrap">
              <Text size="sm" role="status">
                {list.news.length ? "From" : "Nothing came, changed or went from"} {dateOf(since)} to now
                {layer.isFiltered && ", whatever the filters"}.
              </Text>
              {list.news.length > 0 && (
                <div>
                  <DownloadMenu label="Download" files={[fileOf("Excel", "xlsx"), fileOf("CSV", "csv")]} />
                </div>
              )}
            </Group>
            {list.news.length > 0 && (
              <ChangeLists key={`${layer.name} ${since} ${asked.merged}`} {...{ map, layer, list }} />
            )}
            {list.others > 0 && (
              <Text size="xs" c="dimmed">
                Not listed: {counted(list.others, "record")} with only a new column or area, a pin that was placed
                again, or a value whose changes are ignored.
              </Text>
            )}
          </>
        )}
      </div>
    </aside>
  );
}

function DayInput({
  since,
  today,
  onChange,
}: {
  since: string;
  today: string;
  onChange(day: string): void;
}): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current && input.current.value !== since) input.current.value = since;
  }, [since]);
  return (
    <TextInput
      ref={input}
      type="date"
      label="Since"
      max={today}
      onChange={({ target }) => WHOLE_DAY.test(target.value) && onChange(target.value)}
    />
  );
}
