import { Anchor, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { LayerCount } from "../../../server/contract/layers.ts";
import { useApi } from "../../api.ts";
import { ago, counted, dateAndTime } from "../../parts/wording.ts";
import { layerPath, type ShownLayer } from "../shown-layers.ts";

/** How many pins a layer shows, how many of its records have none, and its age. */
export function LayerFacts({ layer, onUnpinned }: { layer: ShownLayer; onUnpinned?(): void }): ReactNode {
  const { observedAt, isFiltered, isVisible, filter } = layer;
  const count = useApi<LayerCount>(isFiltered && isVisible ? layerPath(layer, "/count") : undefined, {
    keepPrevious: true,
  });
  const isCrawling = layer.sources.some((source) => source.state === "running");
  if (!observedAt) {
    const why = filter.asOf
      ? "It did not exist yet."
      : isCrawling
        ? "Its first crawl is under way."
        : "It has no good crawl yet.";
    return <Text className="layer-facts">{why}</Text>;
  }
  if (count.error)
    return (
      <Text className="layer-facts" c="var(--mantine-color-error)" role="alert">
        {count.error.message}
      </Text>
    );
  const passing = isFiltered && isVisible ? count.data : undefined;
  // An area leaves out every record with no pin, although any of them may belong in it.
  const { features, pinned } = (!filter.polygon && !String(filter.district) && passing) || layer;
  const unpinned = `${(features - pinned).toLocaleString("en")} without a pin`;
  return (
    <Text className="layer-facts">
      <b>
        {passing && `${passing.pinned.toLocaleString("en")} of `}
        {counted(layer.pinned, nounOf(layer))}
      </b>
      {features > pinned && " · "}
      {features > pinned &&
        (onUnpinned ? (
          <Anchor component="button" inherit underline="always" onClick={onUnpinned}>
            {unpinned}
          </Anchor>
        ) : (
          unpinned
        ))}
      <br />
      <time dateTime={observedAt} title={dateAndTime(observedAt)}>
        {filter.asOf ? `As on ${dateAndTime(observedAt)}` : `Updated ${ago(observedAt)}`}
      </time>
      {isCrawling && !filter.asOf && " · crawling now"}
    </Text>
  );
}

function nounOf({ forms }: ShownLayer): string {
  return forms.length > 1 ? "feature" : forms[0] === "point" ? "pin" : String(forms[0]);
}
