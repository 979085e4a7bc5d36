import { Anchor, Badge, Kbd, NavLink, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { QueuedAddress, ReviewQueue } from "../../server/contract/review.ts";
import { labelOf } from "../../server/model/layer/label.ts";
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
      <Text size="xs" c="dimmed" px="md" py="xs">
        {counted(records, "record")} with no pin. <Kbd size="xs">J</Kbd> next, <Kbd size="xs">K</Kbd> previous
      </Text>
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

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
