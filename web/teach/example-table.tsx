import { ActionIcon, Button, Group, Menu, Tooltip, VisuallyHidden } from "@mantine/core";
import { Ban, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { type FoundRecord, indexAmong, MAX_LESSON_EXAMPLES } from "../../server/contract/teaching.ts";
import { Cell, type Row } from "./cell.tsx";
import { adopt, cursorOf, fill, shownCells } from "./cells.ts";
import { ColumnHeading, KINDS } from "./column-heading.tsx";
import { addField, blankField, coloursOf } from "./columns.ts";
import { type Draft, lessonOf, withoutExample } from "./draft.ts";
import type { Change } from "./use-draft.ts";

interface Props {
  draft: Draft;
  found: FoundRecord[];
  /** The names of the fields that locate a record. */
  address: string[];
  change: Change;
}

/** The nested table: a column for each field, a row for each example, and a blank row for the next. */
export function ExampleTable({ draft, found, address, change }: Props): ReactNode {
  const box = useRef<HTMLElement>(null);
  const isTyping = useRef(false);
  const { fields, examples, ontology } = lessonOf(draft);
  const cursor = cursorOf(draft, found);
  const colours = coloursOf(fields);
  const place = JSON.stringify([cursor?.example ?? draft.row, cursor?.path]);

  useEffect(() => {
    const cell = box.current?.querySelector<HTMLElement>("input[data-cursor]");
    if (place)
      (cell ?? box.current?.querySelector("tr[data-current]"))?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (isTyping.current) cell?.focus();
    isTyping.current = false;
  }, [place]);

  if (ontology)
    return (
      <Group className="teach-legend" gap={6}>
        {fields
          .flatMap((field) => field.fields ?? field)
          .map(({ id, name }) => (
            <mark key={id} style={{ background: colours.get(id) }}>
              {name}
            </mark>
          ))}
      </Group>
    );

  const rowOf = (example: number): Row => ({
    example,
    cursor,
    colours,
    isRejected: examples[example]?.rejected ?? false,
    text: draft.pages[examples[example]?.page ?? draft.page]?.text ?? "",
    onChoose: (path) =>
      change((now) => ({
        ...now,
        page: examples[example]?.page ?? now.page,
        row: example,
        cursor: { example, path, isChosen: true },
      })),
    onType(path, text, movesOn): void {
      isTyping.current = movesOn;
      change((now) => fill(now, found, { example, path }, text ? { text } : undefined));
    },
  });
  const rows = Array.from({ length: Math.min(examples.length + 1, MAX_LESSON_EXAMPLES) }, (_, row) => row);

  return (
    <section ref={box} className="teach-table" aria-label="Examples">
      <table>
        <thead>
          <tr>
            <th scope="col">
              <VisuallyHidden>Example</VisuallyHidden>
            </th>
            {fields.map((field) => (
              <th key={field.id} scope="col">
                <ColumnHeading field={field} siblings={fields} colours={colours} address={address} change={change} />
              </th>
            ))}
            <th scope="col">
              <AddField change={change} />
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const [example, cells] = [examples[row], shownCells(draft, found, row)];
            const index = example && !example.rejected ? indexAmong(found, fields, example) : -1;
            return (
              <tr
                key={row}
                data-rejected={example?.rejected || undefined}
                data-current={row === draft.row || undefined}
              >
                <th scope="row">{example?.rejected ? "Not" : row + 1}</th>
                {fields.map((field) => (
                  <td key={field.id} data-worked-out={!example?.cells[field.id] || undefined}>
                    <Cell field={field} entries={cells[field.id]} above={[]} row={rowOf(row)} />
                  </td>
                ))}
                <td>
                  <Group gap={0} wrap="nowrap">
                    {example && (
                      <RowAction
                        label={`Remove example ${row + 1}`}
                        icon={<Trash2 size={15} />}
                        onClick={() => change((now) => withoutExample(now, row))}
                      />
                    )}
                    {index >= 0 && (
                      <RowAction
                        label={`Example ${row + 1} is not a record`}
                        icon={<Ban size={15} />}
                        onClick={() => change((now) => adopt(now, found, index, true))}
                      />
                    )}
                  </Group>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

export function RowAction({ label, icon, onClick }: { label: string; icon: ReactNode; onClick(): void }): ReactNode {
  return (
    <Tooltip label={label} openDelay={300}>
      <ActionIcon variant="subtle" color="gray.7" aria-label={label} onClick={onClick}>
        {icon}
      </ActionIcon>
    </Tooltip>
  );
}

function AddField({ change }: { change: Change }): ReactNode {
  return (
    <Menu position="top-start" shadow="md">
      <Menu.Target>
        <Button size="compact-sm" variant="subtle" leftSection={<Plus size={15} />}>
          Add a field
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {KINDS.map(({ kind, label, icon: Icon }) => (
          <Menu.Item
            key={kind}
            leftSection={<Icon size={15} />}
            onClick={() => change((now) => addField(now, blankField(kind)))}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
