import { Autocomplete } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";
import { type Entry, type Field, isNestedField } from "../../server/contract/teaching.ts";
import { isRepeated } from "./cells.ts";
import type { Cursor, Step } from "./draft.ts";

const COMPLETIONS = 6;
const MIN_TYPED = 2;
const MAX_COMPLETION_LENGTH = 300;

/** What the cells of one example share. */
export interface Row {
  example: number;
  cursor?: Cursor;
  colours: Map<string, string>;
  isRejected: boolean;
  /** That of the example's page, from which typing is completed. */
  text: string;
  onChoose(path: Step[]): void;
  onType(path: Step[], text: string, movesOn: boolean): void;
}

interface CellProps {
  field: Field;
  entries: Entry[] | undefined;
  above: Step[];
  row: Row;
}

/** A value, a list of them, or a table inside the table. A list always ends with a blank for one more. */
export function Cell({ field, entries, above, row }: CellProps): ReactNode {
  const count = isRepeated(field) && !row.isRejected ? (entries?.length ?? 0) + 1 : Math.max(entries?.length ?? 0, 1);
  const steps = Array.from({ length: count }, (_, index) => ({ field: field.id, index }));
  return steps.map((step) => {
    const [path, entry] = [[...above, step], entries?.[step.index]];
    if (!isNestedField(field))
      return (
        <Value
          key={step.index}
          field={field}
          path={path}
          text={entry?.text ?? ""}
          isNone={entries?.length === 0}
          row={row}
        />
      );
    return (
      <div key={step.index} className="teach-nested">
        {field.fields?.map((inner) => (
          <div key={inner.id}>
            <Cell field={inner} entries={entry?.cells?.[inner.id]} above={path} row={row} />
          </div>
        ))}
      </div>
    );
  });
}

interface ValueProps {
  field: Field;
  path: Step[];
  text: string;
  isNone: boolean;
  row: Row;
}

function Value({ field, path, text, isNone, row }: ValueProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const completions = useMemo(() => completionsOf(typed ?? "", row.text), [typed, row.text]);
  const hasCursor = row.cursor?.example === row.example && JSON.stringify(row.cursor.path) === JSON.stringify(path);
  const items = path
    .filter((_, depth) => depth < path.length - 1 || isRepeated(field))
    .map(({ index }) => `, item ${index + 1}`);

  function commit(value: string, movesOn: boolean): void {
    setTyped(undefined);
    if (value.trim() !== text || movesOn) row.onType(path, value.replace(/\s+/g, " ").trim(), movesOn);
  }

  return (
    <Autocomplete
      className="teach-value"
      size="xs"
      radius="xs"
      aria-label={`${field.name} of example ${row.example + 1}${items.join("")}`}
      aria-description="Type its value, or press Enter to pick it on the page."
      data-cursor={hasCursor || undefined}
      placeholder={hasCursor ? "Click it above, or type" : isNone ? "none" : undefined}
      title={text}
      disabled={row.isRejected}
      value={typed ?? text}
      data={completions}
      filter={({ options }) => options}
      comboboxProps={{ position: "top-start", width: 360 }}
      onChange={(value) =>
        setTyped(completions.includes(value) && value.length > (typed?.length ?? 0) + 1 ? undefined : value)
      }
      onOptionSubmit={(value) => commit(value, true)}
      onClick={() => row.onChoose(path)}
      onBlur={() => typed !== undefined && commit(typed, false)}
      onKeyDown={({ key, currentTarget }) => {
        const isOnCompletion = currentTarget.getAttribute("aria-activedescendant") && completions.length > 0;
        if (key === "Escape") setTyped(undefined);
        if (key !== "Enter" || isOnCompletion) return;
        // Focus alone chooses no cell: the way back to the page by Shift+Tab leads through others.
        if (typed !== undefined || (hasCursor && !text)) commit(typed ?? "", true);
        else {
          row.onChoose(path);
          document.querySelector<HTMLElement>(".teach-page iframe")?.focus();
        }
      }}
    />
  );
}

/** The page's lines that hold what has been typed. */
function completionsOf(typed: string, pageText: string): string[] {
  const wanted = typed.trim().toLowerCase();
  if (wanted.length < MIN_TYPED) return [];
  const lines = pageText
    .split("\n")
    .filter((line) => line.length <= MAX_COMPLETION_LENGTH && line.toLowerCase().includes(wanted));
  return [...new Set(lines)].slice(0, COMPLETIONS);
}
