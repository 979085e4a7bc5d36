import { Anchor, Button, Group, Kbd, Stack, Text } from "@mantine/core";
import type { UseMutationResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Sent } from "../../server/contract/sent.ts";
import type { Choice, Decision } from "../../server/model/town/decision.ts";
import { at, post, useAction, useApi, withQuery } from "../api.ts";
import { Loaded } from "../parts/states.tsx";
import { dateAndTime } from "../parts/wording.ts";

export type SentDecision = Sent<Decision>;

const PAGE_ROWS = 50;

interface Props {
  onOpen(address: string): void;
  onUndo(decision: SentDecision): void;
}

export function useUndo(): UseMutationResult<unknown, Error, SentDecision> {
  return useAction(({ id }: SentDecision) => post(at`/api/review/decisions/${id}/undo`));
}

export function DecisionList({ before, ...props }: Props & { before?: number }): ReactNode {
  const decisions = useApi<SentDecision[]>(withQuery("/api/review/decisions", { limit: PAGE_ROWS, before }));
  const [showsOlder, setShowsOlder] = useState(false);
  return (
    <Loaded query={decisions} what="the decisions">
      {(page) => (
        <>
          <Stack gap="sm" p="md">
            {!page.length && (
              <Text size="sm">{before ? "There are no older ones." : "Nothing has been decided yet."}</Text>
            )}
            {page.map((decision) => (
              <div key={decision.id}>
                <Anchor component="button" size="sm" ta="left" onClick={() => props.onOpen(decision.address)}>
                  {decision.address}
                </Anchor>
                <DecisionNote decision={decision} onUndo={props.onUndo} />
              </div>
            ))}
            {page.length === PAGE_ROWS && !showsOlder && (
              <Button variant="default" size="xs" onClick={() => setShowsOlder(true)}>
                Show older ones
              </Button>
            )}
          </Stack>
          {showsOlder && <DecisionList {...props} before={page.at(-1)?.id} />}
        </>
      )}
    </Loaded>
  );
}

/** What was decided, by whom and when. */
export function DecisionNote({ decision, onUndo }: { decision: SentDecision } & Pick<Props, "onUndo">): ReactNode {
  const { address, choice, decidedBy, decidedAt, undoneBy, undoneAt } = decision;
  return (
    <Group justify="space-between" wrap="nowrap" align="flex-start">
      <Text size="xs" c="dimmed">
        {describeChoice(choice)} by {decidedBy}, {dateAndTime(decidedAt)}.
        {undoneAt && ` Undone by ${undoneBy}, ${dateAndTime(undoneAt)}.`}
      </Text>
      {!undoneAt && (
        <Button
          variant="default"
          size="compact-xs"
          flex="none"
          aria-label={`Undo the decision on ${address}`}
          onClick={() => onUndo(decision)}
        >
          Undo
        </Button>
      )}
    </Group>
  );
}

export function LastDecision({ decision, onUndo }: { decision?: SentDecision } & Pick<Props, "onUndo">): ReactNode {
  return (
    <div role="status">
      {decision && (
        <Group className="review-last" wrap="nowrap" justify="space-between">
          <Text size="xs">
            <b>{decision.address}</b>: {describeChoice(decision.choice)}
          </Text>
          <Button
            variant="default"
            size="compact-sm"
            flex="none"
            rightSection={<Kbd size="xs">U</Kbd>}
            onClick={() => onUndo(decision)}
          >
            Undo
          </Button>
        </Group>
      )}
    </div>
  );
}

export function describeChoice(choice: Choice): string {
  if (choice.kind === "candidate") return `Placed at ${choice.location.address}`;
  if (choice.kind === "text") return `Corrected to ${choice.text}`;
  if (choice.kind === "alias") return `“${choice.alias}” made a name for ${choice.means ?? "the town"}`;
  return choice.kind === "pin" ? "Pinned on the map" : "Marked out of town";
}
