import { Alert, Anchor, Button, Checkbox, Group, Stack, Text } from "@mantine/core";
import { Link2, Split } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { RowStory, ToldListing } from "../../../server/contract/inventory.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { sidesOf } from "../../../server/model/layer/merged.ts";
import { at, post, useAction, useApi, withQuery } from "../../api.ts";
import { useCan } from "../../parts/session.tsx";
import { Loaded } from "../../parts/states.tsx";
import { dateOf } from "../../parts/wording.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { mergedChange, useView } from "../view.ts";
import { JoinRowDialog } from "./join-row-dialog.tsx";
import { keyOf, Suggestion } from "./suggestions.tsx";

interface Props {
  layer: ShownLayer;
  id: string;
  isPublic: boolean;
}

const BUTTON = { size: "compact-xs", h: 26, variant: "default" };

/** What a merged row is made from: who lists it, when each last saw it, and where they disagree. */
export function RowSources({ layer, id, isPublic }: Props): ReactNode {
  const { name, filter, revision } = layer;
  const query = useApi<RowStory>(withQuery(at`/api/layers/${name}/merged/rows/${id}`, { asOf: filter.asOf, revision }));
  return (
    <Loaded query={query} what="its sources">
      {(story) => (
        <>
          {story.status !== "open" && (
            <Alert color="orange" p="xs" role="note">
              {story.status === "closed"
                ? `${story.name || "It"} is left out, since no source lists it as open.`
                : "It may have closed. One source says so, and another still lists it."}
            </Alert>
          )}
          {story.conflicts.length > 0 && (
            <section aria-label="Where its sources disagree">
              <h3 className="eyebrow">Where its sources disagree</h3>
              <dl>
                {story.conflicts.map((conflict) => (
                  <div key={conflict.column}>
                    <dt>{labelOf(conflict.column)}</dt>
                    <dd>{sidesOf(conflict).join("\n")}</dd>
                  </div>
                ))}
              </dl>
            </section>
          )}
          <Listings layer={layer} story={story} isPublic={isPublic} />
          {story.doubts.length > 0 && (
            <Stack component="section" gap="xs" aria-label="Perhaps the same business">
              <h3 className="eyebrow">Perhaps the same business</h3>
              {story.doubts.map((doubt) => (
                <Suggestion key={keyOf(doubt)} layer={layer} doubt={doubt} />
              ))}
            </Stack>
          )}
        </>
      )}
    </Loaded>
  );
}

function Listings({ layer, story, isPublic }: Omit<Props, "id"> & { story: RowStory }): ReactNode {
  const [, change] = useView();
  const canEdit = useCan("editor") && !isPublic && !layer.filter.asOf;
  const [ticked, setTicked] = useState<string[]>();
  const [isJoining, setJoining] = useState(false);
  const splitting = useAction((listings: string[]) =>
    post(at`/api/layers/${layer.name}/merged/rows/${story.id}/split`, { listings }).then(() => setTicked(undefined)),
  );
  const reasons = story.ties.map(({ evidence, link }) =>
    link ? `joined by ${link.decidedBy} on ${dateOf(link.decidedAt)}` : evidence.join(", "),
  );
  const labelIn = ({ name, address }: ToldListing): string => [name, address].filter(Boolean).join(", ") || "A listing";
  return (
    <Stack component="section" gap="xs" aria-label="Its listings">
      <h3 className="eyebrow">Its listings</h3>
      {story.listings.map((listing) => (
        <Group key={listing.id} gap="xs" wrap="nowrap" align="flex-start">
          {ticked && (
            <Checkbox
              size="xs"
              mt={2}
              aria-label={`${labelIn(listing)}, in ${listing.source}`}
              checked={ticked.includes(listing.id)}
              onChange={({ target }) =>
                setTicked(target.checked ? [...ticked, listing.id] : ticked.filter((other) => other !== listing.id))
              }
            />
          )}
          <div>
            {isPublic ? (
              <Text size="sm">{labelIn(listing)}</Text>
            ) : (
              <Anchor
                component="button"
                size="sm"
                ta="left"
                onClick={() => change({ ...mergedChange(layer.name, false), feature: listing.feature })}
              >
                {labelIn(listing)}
              </Anchor>
            )}
            <Text size="xs" c="dimmed">
              {listing.source}: {describe(listing)}
            </Text>
          </div>
        </Group>
      ))}
      {reasons.length > 0 && (
        <Text size="xs" c="dimmed">
          Why they are one: {[...new Set(reasons)].join("; ")}.
        </Text>
      )}
      {canEdit && ticked && (
        <Group gap={6}>
          <Button
            {...BUTTON}
            variant="filled"
            disabled={!ticked.length || ticked.length === story.listings.length}
            loading={splitting.isPending}
            onClick={() => splitting.mutate(ticked)}
          >
            Split off the ticked listings
          </Button>
          <Button {...BUTTON} onClick={() => setTicked(undefined)}>
            Cancel
          </Button>
        </Group>
      )}
      {canEdit && !ticked && (
        <>
          <Group gap={6}>
            {story.listings.length > 1 && (
              <Button {...BUTTON} leftSection={<Split size={13} />} onClick={() => setTicked([])}>
                Split
              </Button>
            )}
            <Button {...BUTTON} leftSection={<Link2 size={13} />} onClick={() => setJoining(true)}>
              Join to another row
            </Button>
          </Group>
          <Text size="xs" c="dimmed">
            To correct a value or hide a listing, open the listing. The correction then shows here.
          </Text>
        </>
      )}
      {isJoining && <JoinRowDialog layer={layer} story={story} onClose={() => setJoining(false)} />}
    </Stack>
  );
}

function describe({ state, says, until, lastSeen }: ToldListing): string {
  const seen = `last seen ${dateOf(lastSeen)}`;
  if (state === "closed" || state === "applied") return `${says}, since ${dateOf(until ?? lastSeen)}; ${seen}`;
  return state === "listed" ? seen : `${state === "dropped" ? "no longer listed" : "since changed"}; ${seen}`;
}
