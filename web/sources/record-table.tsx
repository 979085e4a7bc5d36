import "./record-table.css";
import { Anchor, Table } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { labelOf } from "../../server/model/layer/label.ts";
import type { DataRecord } from "../../server/model/record.ts";
import type { Geocoding } from "../../server/model/town/geocoding.ts";
import { textOf } from "../parts/wording.ts";

interface State {
  record: DataRecord;
  geocoding: Geocoding;
}

type Row = State & { before?: State | null; link?: string };

/** Records with their pins. Where a row has an earlier state, a cell that differs shows both. */
export function RecordTable({ label, rows }: { label: string; rows: Row[] }): ReactNode {
  const fields = [...new Set(rows.flatMap(({ record, before }) => Object.keys({ ...record, ...before?.record })))];
  const columns: [heading: string, read: (state: State) => string][] = [
    ...fields.map((field): (typeof columns)[number] => [labelOf(field), ({ record }) => textOf(record[field])]),
    ["Pin", ({ geocoding }) => (geocoding.status === "matched" ? geocoding.location.address : "None")],
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="record-table" aria-label={label} tabIndex={0}>
      <Table fz="xs" stickyHeader>
        <Table.Thead>
          <Table.Tr>
            {columns.map(([heading], at) => (
              <Table.Th key={String(at)}>{heading}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={String(index)}>
              {columns.map(([, read], at) => (
                <Cell
                  key={String(at)}
                  now={read(row)}
                  before={row.before ? read(row.before) : undefined}
                  link={at ? undefined : row.link}
                />
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </section>
  );
}

function Cell({ now, before = now, link }: { now: string; before?: string; link?: string }): ReactNode {
  const text =
    link && now ? (
      <Anchor component={Link} href={link} inherit>
        {now}
      </Anchor>
    ) : (
      now
    );
  return (
    <Table.Td>
      {before !== now && before && <del>{before}</del>}
      {before === now ? <div title={now}>{text}</div> : now && <ins>{text}</ins>}
    </Table.Td>
  );
}
