import type { JoinReport, Unpartnered } from "../../contract/joins.ts";
import { neededTown } from "../../ingest/stored-gazetteer.ts";
import { inPool, READING_FILES } from "../../ingest/threads.ts";
import { groupBy } from "../../lib/group-by.ts";
import { faultIn } from "../../lib/validate.ts";
import { type JoinChange, RESERVED_NAME } from "../../model/layer/edit.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import type { DataRecord } from "../../model/record.ts";
import type { LayerField } from "../../model/source/run.ts";
import type { Sql } from "../../store/db/database.ts";
import { joinKeysOf } from "../../store/edits/join-rows.ts";
import { foldText } from "../../store/layers/word-pattern.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { judgeColumn } from "../../values/judge-column.ts";
import { localeIn } from "../../values/locale.ts";
import { columnIn, sharedColumn } from "./shared-column.ts";
import { keyTextOf, type Side, sideOfFile, sideOfLayer, valuesOf } from "./sides.ts";

export interface JoinChoices {
  byPlace: boolean;
  field?: string;
  /** For a file that is joined by place, the column with its addresses. */
  theirField?: string;
  /** Left out, all but the shared one are brought over. */
  columns?: string[];
  table?: string;
  encoding?: string;
}

export interface JoinPlan {
  report: JoinReport;
  change: JoinChange;
  rows: [key: string, cells: DataRecord][];
  /** All that found no partner. */
  alone: { features: Unpartnered[]; rows: Unpartnered[] };
}

type Keys = (string | null)[];

const MAX_JOINED_COLUMNS = 50;
const MAX_EXAMPLES = 20;
const MAX_JUDGED = 1000;

/** Works out what joining another layer, or the file at a path, would add. It changes nothing. */
export const planJoin = inPool(import.meta.url, plan, READING_FILES);

async function plan(sql: Sql, layer: Layer, other: Layer | string, choices: JoinChoices): Promise<JoinPlan> {
  const ours = await sideOfLayer(sql, layer);
  const theirs = await (typeof other === "string" ? sideOfFile(sql, other, choices) : sideOfLayer(sql, other));
  const joined = layer.edits?.joins.flatMap(({ columns }) => columns) ?? [];
  const on = choices.byPlace
    ? undefined
    : sharedColumn({ ...ours, columns: ours.columns.filter((name) => !joined.includes(name)) }, theirs, choices);
  const keysOf = async ({ rows }: Side, column?: string): Promise<Keys> =>
    column === undefined
      ? rows.map(({ place }) => place?.id ?? null)
      : joinKeysOf(
          sql,
          rows.map((row) => keyTextOf(row, column)),
        );
  const [ourKeys, theirKeys] = [await keysOf(ours, on?.field), await keysOf(theirs, on?.theirField)];

  const wanted = [
    ...new Set(
      choices.columns?.map((name) => columnIn(theirs, name, "columns")) ??
        theirs.columns.filter((name) => name !== on?.theirField),
    ),
  ];
  if (wanted.length > MAX_JOINED_COLUMNS && choices.columns)
    throw faultIn("columns", `Choose ${MAX_JOINED_COLUMNS} columns at most.`);
  const groups = [...groupBy(theirs.rows.keys(), (n) => theirKeys[n])].flatMap(([key, numbers]) =>
    key ? [{ key, rows: numbers.flatMap((n) => theirs.rows[n] ?? []) }] : [],
  );
  const shared = groups.filter(({ rows }) => rows.length > 1).length;
  const nameFor = namer(layer);
  const added = wanted.slice(0, MAX_JOINED_COLUMNS).map((from) => ({ from, name: nameFor(from) }));
  const count = shared ? nameFor("joined_rows") : undefined;
  const rows = groups.map(({ key, rows }): [string, DataRecord] => {
    const cells = added.flatMap(({ from, name }) => {
      const values = [...new Set(rows.flatMap((row) => valuesOf(row, from)))];
      return values.length ? [[name, values.length > 1 ? values : values[0]]] : [];
    });
    return [key, Object.fromEntries(count ? [...cells, [count, String(rows.length)]] : cells)];
  });

  const alone = {
    features: aloneIn(ours, ourKeys, theirKeys, on?.field),
    rows: aloneIn(theirs, theirKeys, ourKeys, on?.theirField),
  };
  const tally = (side: Side, all: Unpartnered[]): JoinReport["rows"] => ({
    total: side.rows.length,
    alone: all.length,
    examples: all.slice(0, MAX_EXAMPLES),
  });
  const notes = [
    ...theirs.notes,
    ...(count
      ? [
          `Several rows share a ${on ? "value" : "place"} in ${shared} case${shared > 1 ? "s" : ""}. Their different values are listed together, and ${count} counts them.`,
        ]
      : []),
    ...(wanted.length > added.length
      ? [
          `Only the first ${MAX_JOINED_COLUMNS} of its ${wanted.length} columns are brought over. Choose those that you want.`,
        ]
      : []),
  ];
  const fields = await judged(sql, [...added.map(({ name }) => name), ...(count ? [count] : [])], rows);
  return {
    report: {
      with: theirs.name,
      theirColumns: theirs.columns,
      on,
      added,
      features: tally(ours, alone.features),
      rows: tally(theirs, alone.rows),
      notes,
    },
    change: { kind: "join", with: theirs.name, field: on?.field, fields },
    rows,
    alone,
  };
}

/** A joined column never takes the name of one that the layer has. */
function namer(layer: Layer): (name: string) => string {
  const taken = new Set(columnsOf(layer).map(({ key }) => foldText(key)));
  return (given) => {
    const isFree = (name: string): boolean => !taken.has(foldText(name)) && !RESERVED_NAME.test(name);
    const stem = `joined_${given.replace(/_(value|end)$/i, " $1")}`;
    let name = isFree(given) ? given : stem;
    for (let n = 2; !isFree(name); n++) name = `${stem}_${n}`;
    taken.add(foldText(name));
    return name;
  };
}

function aloneIn({ rows, columns }: Side, keys: Keys, otherKeys: Keys, column?: string): Unpartnered[] {
  const others = new Set(otherKeys);
  return rows.flatMap((row, n) => {
    if (keys[n] && others.has(keys[n] as string)) return [];
    const name =
      columns
        .filter((one) => one !== column)
        .slice(0, 3)
        .flatMap((one) => valuesOf(row, one))[0] ?? "";
    if (column === undefined)
      return {
        id: row.id,
        name,
        key: row.place?.address ?? "",
        reason: keys[n] ? "Nothing on the other side is at this place" : "It is not located at an address",
      };
    return {
      id: row.id,
      name,
      key: keyTextOf(row, column),
      reason: keys[n] ? "Nothing on the other side has this value" : `It has no ${column}`,
    };
  });
}

/** Numbers and dates are typed as a source's are, so that they can be summed and sorted. */
async function judged(sql: Sql, names: string[], rows: JoinPlan["rows"]): Promise<LayerField[]> {
  const locale = localeIn((await neededTown(sql)).country);
  const around = { locale, isStated: false, zone: await townZone(sql), year: new Date().getFullYear() };
  return names.map((name) => {
    const values = rows.map(([, cells]) => cells[name]).filter((value) => value !== undefined);
    if (!values.length || values.some((value) => typeof value !== "string")) return { name };
    const field = judgeColumn(name, values.slice(0, MAX_JUDGED) as string[], around);
    return field.type ? { ...field, locale: field.locale ?? locale } : field;
  });
}
