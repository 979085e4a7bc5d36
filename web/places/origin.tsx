import { Anchor, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Listing } from "../../server/model/analysis/listing.ts";
import { absolute, at, withQuery } from "../api.ts";
import { dateAndTime } from "../parts/wording.ts";

interface Props {
  listing: Pick<Listing, "id" | "source" | "url" | "pageHash" | "fetchedAt">;
  /** Given while the listing is on the map. */
  layer?: string;
}

const LINK = { size: "xs", underline: "always" } as const;

/** Where a listing was read, with the ways to check it. */
export function Origin({ listing: { id, source, url, pageHash, fetchedAt }, layer }: Props): ReactNode {
  const isWeb = /^https?:/i.test(url);
  return (
    <Group gap="2px 12px">
      {fetchedAt && (
        <Text size="xs" c="dimmed">
          {isWeb ? "Fetched" : "Imported"} {dateAndTime(fetchedAt)}
        </Text>
      )}
      {isWeb && (
        <Anchor {...LINK} href={url} target="_blank" rel="noreferrer">
          Live page
        </Anchor>
      )}
      {isWeb && pageHash && (
        <Anchor
          {...LINK}
          href={absolute(at`/api/sources/${source}/pages/${pageHash}`)}
          download={`${source}-${id}.txt`}
        >
          Saved page
        </Anchor>
      )}
      {layer && (
        <Anchor {...LINK} component={Link} href={withQuery("/", { layer, feature: id })}>
          On the map
        </Anchor>
      )}
    </Group>
  );
}
