import { Button, Group, Stack, Table, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { History, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Sent } from "../../server/contract/sent.ts";
import type { AuditEntry } from "../../server/model/account.ts";
import { useApi, withQuery } from "../api.ts";
import { Empty, Loaded } from "../parts/states.tsx";
import { dateAndTime } from "../parts/wording.ts";
import { Listing } from "./listing.tsx";

const PAGE = 50;

export function AuditLog(): ReactNode {
  const [typed, setTyped] = useState("");
  const [q] = useDebouncedValue(typed, 250);
  // The last entry of each page that has been passed.
  const [passed, setPassed] = useState<number[]>([]);
  const path = withQuery("/api/audit", { q, limit: PAGE + 1, before: passed.at(-1) });
  const log = useApi<Sent<AuditEntry>[]>(path, { keepPrevious: true });
  const lastId = log.data?.[PAGE] && log.data[PAGE - 1]?.id;

  function search(text: string): void {
    setTyped(text);
    setPassed([]);
  }

  return (
    <Stack>
      <Loaded query={log} what="the audit log">
        {(entries) => (
          <Listing
            about="Every change and sign-in, newest first. Passwords, headers and keys are left out."
            action={
              <TextInput
                aria-label="Search the log"
                placeholder="Search"
                leftSection={<Search size={16} />}
                value={typed}
                onChange={(event) => search(event.target.value)}
              />
            }
            headings={["When", "Who", "What", "Details"]}
            rows={entries.slice(0, PAGE).map((entry) => <AuditRow key={entry.id} entry={entry} />)}
            empty={
              <Empty icon={History} title={q ? "No entry has those words" : "Nothing has been changed yet"}>
                {q ? "Search for a person, a source or a layer." : "Each change is listed here as it is made."}
              </Empty>
            }
          />
        )}
      </Loaded>
      <Group justify="center" gap="xs">
        {passed.length > 0 && (
          <Button variant="default" data-repeats onClick={() => setPassed(passed.slice(0, -1))}>
            Newer
          </Button>
        )}
        {lastId && (
          <Button variant="default" onClick={() => setPassed([...passed, lastId])}>
            Older
          </Button>
        )}
      </Group>
    </Stack>
  );
}

function AuditRow({ entry: { at, actor, address, action, path, details } }: { entry: Sent<AuditEntry> }): ReactNode {
  const aside = (text: string): ReactNode => (
    <Text size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
      {text}
    </Text>
  );
  return (
    <Table.Tr style={{ verticalAlign: "top" }}>
      <Table.Td w={210}>{dateAndTime(at)}</Table.Td>
      <Table.Td w={160}>
        {actor}
        {aside(address)}
      </Table.Td>
      <Table.Td w="30%">
        {action}
        {aside(path)}
      </Table.Td>
      <Table.Td>
        {aside(
          Object.entries(details)
            .map(([name, value]) => `${name}: ${value}`)
            .join(" · "),
        )}
      </Table.Td>
    </Table.Tr>
  );
}
