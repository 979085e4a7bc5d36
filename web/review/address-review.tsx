import { Alert, Anchor, Button, Kbd, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import type { AddressUnderReview } from "../../server/contract/review.ts";
import type { Sent } from "../../server/contract/sent.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { textsOf } from "../../server/model/record.ts";
import type { Choice } from "../../server/model/town/decision.ts";
import type { Location } from "../../server/model/town/geocoding.ts";
import { useApi, withQuery } from "../api.ts";
import { forScreen } from "../parts/for-screen.ts";
import { useLetterKeys } from "../parts/letter-keys.tsx";
import { Loaded } from "../parts/states.tsx";
import { useUnsaved } from "../parts/unsaved.ts";
import { DecisionNote, type SentDecision } from "./decision-list.tsx";
import { DraftForm } from "./draft-form.tsx";
import { ReviewMap } from "./review-map.tsx";

type Subject = Sent<AddressUnderReview>;

interface Props {
  address: string;
  isBusy: boolean;
  /** The last choice that the server refused, and why. */
  refused?: { choice?: Choice; error: Error | null };
  /** `over` is the id of the decision that was on screen when the choice was begun. */
  onDecide(choice: Choice, over: number | undefined, onDone: () => void): void;
  onUndo(decision: SentDecision): void;
}

/** One address beside the map. A choice is first a draft, which the map shows, and Enter decides it. */
export function AddressReview({ address, isBusy, refused, onDecide, onUndo }: Props): ReactNode {
  const query = useApi<Subject>(withQuery("/api/review/address", { address }));
  const subject = query.data;
  const [drafted, setDrafted] = useState<{ address: string; over?: number; choice?: Choice; found?: Location }>();
  const { choice: draft, found } = drafted?.address === address ? drafted : { choice: undefined, found: undefined };
  useUnsaved(draft !== undefined && !isBusy);
  const [centre, setCentre] = useState({ lon: 0, lat: 0 });
  const setDraft = (choice?: Choice): void =>
    setDrafted({ address, choice, over: draft ? drafted?.over : subject?.decision?.id });

  const ways: [key: string, label: string, choice: Choice | undefined][] = [
    ["C", "Correct the text", { kind: "text", text: address }],
    ["P", "Drop a pin", { kind: "pin", ...centre }],
    ["A", "Add an alias", subject?.alias],
    ["O", "Out of town", { kind: "outside" }],
  ];
  const candidates = subject?.candidates ?? [];
  const choose = (location: Location): void => setDraft({ kind: "candidate", location });
  useLetterKeys([
    ...ways.map(([key, , choice]): [string, () => void] => [key, () => setDraft(choice)]),
    ...candidates.map((location, at): [string, () => void] => [String(at + 1), () => choose(location)]),
  ]);
  useHotkeys([["Escape", () => setDraft(undefined), { preventDefault: false }]], []);

  return (
    <>
      <section className="review-address" aria-label="The address">
        <Loaded query={query} what="the address">
          {(subject) => (
            <Stack>
              <Verdict subject={subject} onUndo={onUndo} />
              {candidates.length > 0 && (
                <Stack gap={6}>
                  <Heading>Could it be</Heading>
                  {candidates.map((location, at) => (
                    <Way
                      key={`${location.lon} ${location.lat}`}
                      hotkey={String(at + 1)}
                      isOn={draft?.kind === "candidate" && draft.location === location}
                      onClick={() => choose(location)}
                    >
                      {location.address}
                      {location.precision !== "door" && ` (${location.precision})`}
                    </Way>
                  ))}
                </Stack>
              )}
              <SimpleGrid cols={2} spacing={6}>
                {ways.map(([key, label, choice]) => (
                  <Way
                    key={key}
                    hotkey={key}
                    isOn={draft !== undefined && draft.kind === choice?.kind}
                    onClick={() => setDraft(choice)}
                  >
                    {label}
                  </Way>
                ))}
              </SimpleGrid>
              {draft && (
                <DraftForm
                  draft={draft}
                  isBusy={isBusy}
                  error={refused?.choice === draft ? refused.error : null}
                  onChange={setDraft}
                  onFound={(found) => setDrafted({ ...drafted, address, found })}
                  onSubmit={(choice) => onDecide(choice, drafted?.over, () => setDraft(undefined))}
                />
              )}
              <Listings listings={subject.listings} />
            </Stack>
          )}
        </Loaded>
      </section>
      <ReviewMap subject={subject} draft={draft} found={found} onDraft={setDraft} onMove={setCentre} />
    </>
  );
}

function Verdict({ subject, onUndo }: { subject: Subject } & Pick<Props, "onUndo">): ReactNode {
  const { address, explanation, geocoding, decision } = subject;
  return (
    <div>
      <Title order={2} size="h4" style={{ overflowWrap: "anywhere" }}>
        {address}
      </Title>
      <Text size="sm" mt={4}>
        {geocoding.status === "matched" && `Its pin is at ${geocoding.location.address}. `}
        {forScreen(explanation)}
      </Text>
      {decision && (
        <Alert color="teal" p="xs" mt="xs" role="note">
          <DecisionNote decision={decision} onUndo={onUndo} />
        </Alert>
      )}
    </div>
  );
}

interface WayProps {
  hotkey: string;
  isOn: boolean;
  onClick(): void;
  children: ReactNode;
}

function Way({ hotkey, isOn, ...rest }: WayProps): ReactNode {
  return (
    <Button
      {...rest}
      variant={isOn ? "light" : "default"}
      aria-pressed={isOn}
      aria-keyshortcuts={hotkey}
      justify="flex-start"
      px="xs"
      fw={500}
      leftSection={<Kbd aria-hidden>{hotkey}</Kbd>}
    />
  );
}

function Listings({ listings }: Pick<Subject, "listings">): ReactNode {
  return (
    <Stack gap="xs">
      <Heading>{listings.length ? "Listed at this address" : "No record has this address now"}</Heading>
      {listings.map(({ id, layer, record, url }) => (
        <div key={id}>
          <Text size="sm" lineClamp={3}>
            {[...new Set(textsOf(record))].join(" · ")}
          </Text>
          <Text size="xs" c="dimmed">
            {labelOf(layer)}{" "}
            {/^https?:/.test(url) && (
              <Anchor href={url} target="_blank" rel="noreferrer" inherit underline="always">
                Open its page
              </Anchor>
            )}
          </Text>
        </div>
      ))}
    </Stack>
  );
}

function Heading({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text component="h3" size="xs" fw={600} c="dimmed">
      {children}
    </Text>
  );
}
