import { Button, Chip, Group, Text } from "@mantine/core";
import { Ban, Eye, MapPin, MapPinOff, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { FoundRecord, Preview, PreviewRecord } from "../../server/contract/teaching.ts";
import { describeReason } from "../../server/model/town/reasons.ts";
import { adopt } from "./cells.ts";
import { type Draft, showing } from "./draft.ts";
import { RowAction } from "./example-table.tsx";
import { RecordValues } from "./record-values.tsx";
import type { Change } from "./use-draft.ts";

const AT_A_TIME = 40;

interface Props {
  draft: Draft;
  preview: Preview;
  change: Change;
  onShow(record: FoundRecord): void;
}

/** The records, with filters that lead straight to those worth checking. */
export function PreviewRecords({ draft, preview, change, onShow }: Props): ReactNode {
  const [filter, setFilter] = useState<string>();
  const [limit, setLimit] = useState(AT_A_TIME);
  const { list, detail } = draft.teaching;
  const doubts = doubtsAbout(preview, draft);
  const records = doubts.get(filter ?? "") ?? preview.records;
  if (!records.length)
    return (
      <Text p="sm" size="sm" c="dimmed">
        No records yet. The line under the page says what to do next.
      </Text>
    );

  function take(index: number, rejected: boolean): void {
    change((now) => adopt(showing(now, "list"), preview.list.found, index, rejected));
    onShow(preview.list.found[index] as FoundRecord);
  }

  return (
    <>
      <Group gap={6} px="sm" py={doubts.size ? "xs" : 0}>
        {[...doubts].map(([label, { length }]) => (
          <Chip
            key={label}
            size="xs"
            checked={label === filter}
            onChange={(isOn) => setFilter(isOn ? label : undefined)}
          >
            {length} with {label}
          </Chip>
        ))}
      </Group>
      <ol className="teach-records" aria-label="Records found">
        {records.slice(0, limit).map((record) => {
          const [found, number] = [
            preview.list.found[record.found] as FoundRecord,
            preview.records.indexOf(record) + 1,
          ];
          const more = preview.detail?.found[record.details ?? -1];
          return (
            <li key={number}>
              <div>
                <RecordValues fields={list.fields} cells={found.cells} />
                {detail && more && <RecordValues fields={detail.fields} cells={more.cells} />}
                <Pin located={record.located} />
              </div>
              <Group gap={0} wrap="nowrap" align="flex-start">
                <RowAction
                  label={`Show record ${number} on the page`}
                  icon={<Eye size={15} />}
                  onClick={() => onShow(found)}
                />
                {!list.ontology && (
                  <>
                    <RowAction
                      label={`Correct record ${number}`}
                      icon={<Pencil size={15} />}
                      onClick={() => take(record.found, false)}
                    />
                    <RowAction
                      label={`Record ${number} is not a record`}
                      icon={<Ban size={15} />}
                      onClick={() => take(record.found, true)}
                    />
                  </>
                )}
              </Group>
            </li>
          );
        })}
      </ol>
      {records.length > limit && (
        <Button variant="subtle" fullWidth onClick={() => setLimit(limit + AT_A_TIME)}>
          Show more
        </Button>
      )}
    </>
  );
}

function Pin({ located }: Pick<PreviewRecord, "located">): ReactNode {
  if (!located) return null;
  const { geocoding } = located;
  const isPinned = geocoding.status === "matched";
  return (
    <Text size="xs" c={isPinned ? "teal.9" : "var(--mantine-color-orange-light-color)"} className="teach-pin">
      {isPinned ? <MapPin size={13} aria-label="Pinned at" /> : <MapPinOff size={13} aria-label="No pin" />}
      {isPinned ? geocoding.location.address : describeReason(geocoding.reason).split(/(?<=\.) /)[0]}
    </Text>
  );
}

/** The records with no pin, and those that lack a field, by what they lack. */
function doubtsAbout({ records, list }: Preview, { teaching }: Draft): Map<string, PreviewRecord[]> {
  const unpinned = records.filter(({ located }) => located && located.geocoding.status !== "matched");
  const fields = teaching.list.ontology ? [] : teaching.list.fields;
  const lacking = fields.map(
    ({ id, name }) => [`no ${name}`, records.filter(({ found }) => !list.found[found]?.cells[id])] as const,
  );
  return new Map(
    [["no pin", unpinned] as const, ...lacking].filter(([, { length }]) => length && length < records.length),
  );
}
