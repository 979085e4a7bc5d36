import { Anchor, Badge, NavLink, Stack, Text } from "@mantine/core";
import type { KeyboardEvent, ReactNode } from "react";
import { Link } from "wouter";
import type { QueuedAddress, ReviewQueue } from "../../server/contract/review.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { LetterKeysSwitch } from "../parts/letter-keys.tsx";
import { counted } from "../parts/wording.ts";

interface Props {
  queue: ReviewQueue;
  current?: QueuedAddress;
  onOpen(address: string): void;
}

export function QueueList({ queue, current, onOpen }: Props): ReactNode {
  const { addresses, total, records, withoutAddress } = queue;
  return (
    <>
      <Stack px="md" py="xs" gap={4}>
        <Text size="xs" c="dimmed">
          {counted(records, "record")} with no pin
        </Text>
        <LetterKeysSwitch />
      </Stack>
      {addresses.map((queued) => (
        <NavLink
          key={queued.address}
          component="button"
          px="md"
          ref={queued === current ? bringIntoView : undefined}
          active={queued === current}
          aria-current={queued === current}
          tabIndex={queued === (current ?? addresses[0]) ? 0 : -1}
          onClick={() => onOpen(queued.address)}
          onKeyDown={moveFocus}
          label={queued.address}
          description={`${labelOf(queued.reason).replace("Po box", "PO box")} · ${queued.layers.join(", ")}`}
          rightSection={
            <Badge color="gray" miw="max-content">
              {queued.count.toLocaleString("en")}
            </Badge>
          }
        />
      ))}
      <Text size="xs" c="dimmed" p="md">
        {total > addresses.length &&
          `${(total - addresses.length).toLocaleString("en")} more follow as these are decided. `}
        {withoutAddress.count > 0 && (
          <>
            No address was found in {counted(withoutAddress.count, "record")} of {withoutAddress.layers.join(", ")}. If
            the pages have one, name its field in the{" "}
            <Anchor component={Link} href="/sources" inherit underline="always">
              source's settings
            </Anchor>
            .
          </>
        )}
      </Text>
    </>
  );
}

/** The list is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const { nextElementSibling, previousElementSibling } = event.currentTarget;
  const neighbour = { ArrowDown: nextElementSibling, ArrowUp: previousElementSibling }[event.key];
  if (!(neighbour instanceof HTMLButtonElement)) return;
  event.preventDefault();
  neighbour.focus();
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
