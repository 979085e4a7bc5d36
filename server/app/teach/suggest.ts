import type { Field, FoundRecord, Suggestion } from "../../contract/teaching.ts";
import { localeOf } from "../../ingest/locale.ts";
import { inPool, LEARNING } from "../../ingest/threads.ts";
import type { Sql } from "../../store/db/database.ts";
import { discoverWrapper } from "../../wrapper/discover.ts";
import { sameValue } from "../../wrapper/learning/lesson.ts";
import { fieldsFor, recordOf } from "./cells.ts";
import { findRows } from "./learn-lesson.ts";
import { loadPage, type TaughtPage } from "./pages.ts";
import { suggestOntologies } from "./suggest-ontologies.ts";

const MIN_FIELDS_TO_LEAD = 3;
const MIN_FILL_TO_COUNT = 0.5;
const MIN_SHARE_TO_LEAD = 0.8;

/** The ways to start on a page, best first. */
export const suggestFor = inPool(import.meta.url, suggest, LEARNING);

async function suggest(sql: Sql, id: string): Promise<Suggestion[]> {
  return suggestionsOn(await loadPage(sql, id), await localeOf(sql));
}

export function suggestionsOn(taught: TaughtPage, locale: string): Suggestion[] {
  const layout = byLayout(taught);
  const ontologies = suggestOntologies(taught, locale, layout[0]);
  // In free text the layout gives each record as one block, which an ontology takes apart.
  const fewest = MIN_SHARE_TO_LEAD * (ontologies[0]?.found.length ?? 0);
  const leads = layout.some(
    ({ lesson, found }) => usualFields(lesson.fields, found).length >= MIN_FIELDS_TO_LEAD && found.length >= fewest,
  );
  return leads ? [...layout, ...ontologies] : [...ontologies, ...layout];
}

/** A field that few records have, or that says the same in all, takes no text apart. */
function usualFields(fields: Field[], found: FoundRecord[]): Field[] {
  return fields.filter(({ id }) => {
    const values = found.flatMap(({ cells }) => cells[id]?.slice(0, 1) ?? []);
    const varies = values.some((entry) => entry.cells || entry.text !== values[0]?.text);
    return varies && values.length >= MIN_FILL_TO_COUNT * found.length;
  });
}

/** The records that are discovered with no examples, with a few of them as examples that a person can correct. */
function byLayout(taught: TaughtPage): Suggestion[] {
  const discovery = discoverWrapper([taught.page]);
  if (!discovery?.wrapper.record?.each && !discovery?.wrapper.json) return [];
  const records = discovery.examples.flatMap((example) => example.records);
  const fields = fieldsFor(records);
  const found = findRows(discovery.wrapper, fields, [taught]);
  const none = Object.fromEntries(fields.map(({ id }) => [id, []]));
  const examples = records.flatMap((record) => {
    const row = found.find(({ cells }) => sameValue(recordOf(fields, cells), record));
    return row ? { page: taught.id, cells: { ...none, ...row.cells } } : [];
  });
  return examples.length ? [{ lesson: { pages: [taught.id], fields, examples }, found }] : [];
}
