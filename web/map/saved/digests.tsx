import { Alert, Anchor, Button, Group, Modal, Stack, Table, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { SentDigests, Subscribed } from "../../../server/contract/saved-maps.ts";
import type { Sent } from "../../../server/contract/sent.ts";
import { areaLabel } from "../../../server/model/layer/label.ts";
import type { Audience, Subscription } from "../../../server/model/layer/saved-map.ts";
import { absolute, at, post, useAction, useApi, withQuery } from "../../api.ts";
import { ConfirmRemoval } from "../../parts/confirm-removal.tsx";
import { Loaded } from "../../parts/states.tsx";
import { counted, dateAndTime } from "../../parts/wording.ts";
import { SubscribeForm } from "./subscribe-form.tsx";

const GETS: Record<Audience, string> = { staff: "Everything", public: "What is public", granted: "Private data" };

/** Who is mailed what is new on a saved map. */
export function Digests({ map, onClose }: { map: string; onClose(): void }): ReactNode {
  const path = at`/api/maps/${map}`;
  const query = useApi<Sent<Subscribed>>(`${path}/subscriptions`);
  const [notes, setNotes] = useState<string[]>([]);
  const [sampled, setSampled] = useState<string>();
  const sending = useAction(() => post<SentDigests>(`${path}/send`));
  if (sampled) {
    return (
      <Modal opened onClose={() => setSampled(undefined)} title={`A digest for ${sampled}`} size="40rem">
        <Text size="xs" c="dimmed" mb="xs">
          A few of the map's features stand in for news.
        </Text>
        <iframe
          className="saved-page"
          title="A sample digest"
          sandbox=""
          src={absolute(withQuery(`${path}/sample`, { address: sampled }))}
        />
      </Modal>
    );
  }
  return (
    <Modal opened onClose={onClose} title={`Digests of ${map}`} size="56rem">
      <Loaded query={query} what="the subscribers">
        {({ subscriptions, notes: standing }) => (
          <Stack>
            <Text size="sm">
              Each subscriber is mailed what is new or changed on this map since their last message, at 07:00. With no
              news, nothing is sent.
            </Text>
            {[...new Set([...notes, ...standing])].map((note) => (
              <Alert key={note} color="yellow" p="xs">
                {note}
              </Alert>
            ))}
            {subscriptions.length > 0 && (
              <>
                <Table.ScrollContainer minWidth={600}>
                  <Table fz="sm" verticalSpacing={4}>
                    <Table.Thead>
                      <Table.Tr>
                        {["Address", "Areas", "When", "Gets", "Last sent"].map((heading) => (
                          <Table.Th key={heading}>{heading}</Table.Th>
                        ))}
                        <Table.Td />
                      </Table.Tr>
                    </Table.Thead>
                    <Table.Tbody>
                      {subscriptions.map((one) => (
                        <Row key={one.id} one={one} path={path} onSample={() => setSampled(one.address)} />
                      ))}
                    </Table.Tbody>
                  </Table>
                </Table.ScrollContainer>
                <Group gap="sm">
                  <Button size="xs" variant="default" loading={sending.isPending} onClick={() => sending.mutate()}>
                    Send the news now
                  </Button>
                  <Text size="sm" role="status">
                    {sending.data && describeSent(sending.data)}
                  </Text>
                </Group>
              </>
            )}
            <SubscribeForm path={path} onNotes={setNotes} />
          </Stack>
        )}
      </Loaded>
    </Modal>
  );
}

function Row({ one, path, onSample }: { one: Sent<Subscription>; path: string; onSample(): void }): ReactNode {
  const { address, areas, every, audience, sentAt, error, unsubscribedAt } = one;
  const labels = areas.map((area) =>
    area.includes("/") ? areaLabel({ file: area, name: area.slice(area.indexOf("/") + 1) }) : area,
  );
  return (
    <Table.Tr>
      <Table.Td>{address}</Table.Td>
      <Table.Td>{labels.join(", ") || "All"}</Table.Td>
      <Table.Td>{every === "day" ? "Daily" : "Mondays"}</Table.Td>
      <Table.Td>{GETS[audience]}</Table.Td>
      <Table.Td c={error && !unsubscribedAt ? "red.9" : undefined}>
        {unsubscribedAt
          ? "Unsubscribed"
          : error
            ? `Not sent, and tried again: ${error}`
            : sentAt
              ? dateAndTime(sentAt)
              : "Not yet"}
      </Table.Td>
      <Table.Td>
        <Group gap="xs" wrap="nowrap" justify="flex-end">
          <Anchor
            component="button"
            size="xs"
            underline="always"
            aria-label={`Sample for ${address}`}
            onClick={onSample}
          >
            Sample
          </Anchor>
          <ConfirmRemoval name={address} remove={() => post(`${path}/subscriptions/remove`, { address })}>
            No more digests of this map are sent to it.
          </ConfirmRemoval>
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

function describeSent({ sent, quiet, failed }: SentDigests): string {
  const others = [
    quiet.length && `${quiet.length} had no news.`,
    failed.length && `${failed.length} could not be sent.`,
  ];
  return [`Sent ${counted(sent.length, "message")}.`, ...others].filter(Boolean).join(" ");
}
