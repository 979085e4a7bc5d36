import { useLetterKeys } from "../parts/letter-keys.tsx";
import "./review.css";
import { Anchor, Button, Tabs, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { CircleCheck, MapPinned } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "wouter";
import type { ReviewQueue } from "../../server/contract/review.ts";
import type { Choice } from "../../server/model/town/decision.ts";
import { useAction, useApi, withQuery } from "../api.ts";
import { Screen } from "../parts/screen.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { useMapSetup } from "../parts/town.ts";
import { AddressReview } from "./address-review.tsx";
import { DecisionList, LastDecision, type SentDecision, useUndo } from "./decision-list.tsx";
import { QueueList } from "./queue-list.tsx";
import { sendDecision } from "./send-decision.ts";

const QUEUED_AT_ONCE = 200;

export function ReviewScreen(): ReactNode {
  const setUp = (
    <Button component={Link} href="/town">
      Set up the town
    </Button>
  );
  return (
    <Loaded query={useMapSetup()} what="the town">
      {({ town }) =>
        town ? (
          <Workspace />
        ) : (
          <Screen title="Review">
            <Empty icon={MapPinned} title="There is no town to match addresses to" action={setUp}>
              Load the town's address files first. Addresses that they do not settle will wait here.
            </Empty>
          </Screen>
        )
      }
    </Loaded>
  );
}

function Workspace(): ReactNode {
  useDocumentTitle("Review · geoglean");
  const [search, setSearch] = useSearchParams();
  const layer = search.get("layer") ?? undefined;
  const queue = useApi<ReviewQueue>(withQuery("/api/review", { limit: QUEUED_AT_ONCE, in: layer }));
  const addresses = queue.data?.addresses ?? [];
  const asked = search.get("address");
  const place = asked ? addresses.findIndex(({ spellings }) => spellings.includes(asked)) : 0;
  const address = asked || addresses[0]?.address;
  const open = (address?: string): void =>
    setSearch({ ...(layer && { layer }), ...(address && { address }) }, { replace: true });
  const step = (by: number): void => open(addresses[place + by]?.address ?? address);

  const [last, setLast] = useState<SentDecision>();
  const decide = useAction(sendDecision, { quiet: true });
  const undo = useUndo();
  const isBusy = decide.isPending || undo.isPending;
  function onDecide(choice: Choice, over: number | undefined, onDone: () => void): void {
    // An address that was opened from the map stays, to show what has become of it.
    const next = place < 0 || choice.kind === "alias" ? undefined : (addresses[place + 1] ?? addresses[place - 1]);
    const onSuccess = (decision: SentDecision): void => {
      onDone();
      setLast(decision);
      open(place < 0 ? address : next?.address);
    };
    if (address && !isBusy) decide.mutate({ address, choice, over }, { onSuccess });
  }
  function onUndo(decision: SentDecision | undefined): void {
    const onSuccess = (): void => {
      setLast(undefined);
      open(decision?.address);
    };
    if (decision && !isBusy) undo.mutate(decision, { onSuccess });
  }
  useLetterKeys([
    ["J", () => step(1)],
    ["K", () => step(-1)],
    ["U", () => onUndo(last)],
  ]);

  return (
    <div className="review">
      <Tabs defaultValue="waiting" className="review-lists" keepMounted={false}>
        <Title order={1} size="h4" px="md" pt="sm">
          Review
        </Title>
        <Tabs.List grow>
          <Tabs.Tab value="waiting">Waiting {queue.data?.total.toLocaleString("en")}</Tabs.Tab>
          <Tabs.Tab value="decided">Decided</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="waiting">
          {layer && (
            <Anchor component={Link} href="/review" size="xs" display="block" px="md" pt="xs">
              Showing {layer} only. Show all layers
            </Anchor>
          )}
          <Loaded query={queue} what="the queue">
            {(data) => <QueueList queue={data} current={addresses[place]} onOpen={open} />}
          </Loaded>
        </Tabs.Panel>
        <Tabs.Panel value="decided">
          <DecisionList onOpen={open} onUndo={onUndo} />
        </Tabs.Panel>
        <LastDecision decision={last} onUndo={onUndo} />
      </Tabs>
      {address && (
        <AddressReview
          address={address}
          isBusy={isBusy}
          refused={{ choice: decide.variables?.choice, error: decide.error }}
          onDecide={onDecide}
          onUndo={onUndo}
        />
      )}
      {!address && queue.data && (
        <div className="review-done">
          <Empty icon={CircleCheck} title="No address is waiting">
            Addresses that get no pin in later runs will appear here. To move a pin that is wrong, open it on the map.
          </Empty>
        </div>
      )}
    </div>
  );
}
