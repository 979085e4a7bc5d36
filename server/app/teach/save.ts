import { z } from "zod";
import { renamesIn, type Teaching } from "../../contract/teaching.ts";
import type { Context } from "../../ingest/context.ts";
import type { Definition } from "../../ingest/definition.ts";
import { compileExtraction } from "../../ingest/kinds/site/extractor.ts";
import { inPool, LEARNING } from "../../ingest/threads.ts";
import type { Actor } from "../../model/account.ts";
import { InputError } from "../../model/errors.ts";
import { type SourceSettings, sourceSettings } from "../../model/source/source.ts";
import type { Sql } from "../../store/db/database.ts";
import { getSource, listSources } from "../../store/sources/sources.ts";
import { putSource, type SavedSource } from "../sources/put-source.ts";
import { parseSource } from "../sources/source-file.ts";
import { pagingSchema, pagingSettings } from "./paging-settings.ts";
import { previewTeaching } from "./preview.ts";
import { teachingSchema } from "./read-teaching.ts";
import { extractionOf, studyTeaching } from "./study.ts";

const { name, layer, key, schedule } = sourceSettings.shape;

export const savingSchema = z.object({
  teaching: teachingSchema,
  settings: pagingSchema.extend({
    name,
    layer,
    key,
    schedule,
    timezone: z.string().optional(),
    archive: z.boolean().optional(),
  }),
  revision: z.string().optional().describe("That of the source when it was opened to be taught again"),
  replace: z.boolean().optional().describe("Save it even over a change that was made since"),
});

type Saving = z.output<typeof savingSchema>;

/** Makes a source of a teaching. One that is taught again keeps the settings that the screen does not show. */
export async function saveTeaching(
  context: Context,
  { teaching, settings, revision, replace }: Saving,
  caller: Actor,
): Promise<SavedSource> {
  return putSource(context, await defineInPool(context.db, teaching, settings), { caller, revision, replace });
}

const defineInPool = inPool(import.meta.url, define, LEARNING);

async function define(db: Sql, teaching: Teaching, settings: Saving["settings"]): Promise<Definition> {
  const old = teaching.source === undefined ? undefined : await getSource(db, teaching.source);
  if (!old) await refuseNamesake(db, settings.name);
  const studied = await studyTeaching(db, teaching);
  const extraction = extractionOf(teaching, studied);
  const { fields } = compileExtraction(extraction);
  const { address } = await previewTeaching(db, teaching);
  const renamed = new Map(Object.entries(renamesIn(teaching)).filter(([, now]) => fields.includes(now)));
  const existing = (names: string[] = []): string[] | undefined => {
    const kept = names.filter((field) => fields.includes(field));
    return kept.length ? kept : undefined;
  };
  const carried = (names?: string[]): string[] | undefined =>
    names?.map((field) => (fields.includes(field) ? field : (renamed.get(field) ?? field)));
  const volatile = old?.settings.volatile?.map((was) => renamed.get(was) ?? was);
  const paging = pagingSettings(settings, studied.list, old?.settings);
  const merged: Partial<SourceSettings> = {
    ...old?.settings,
    ...settings,
    ...paging,
    form: paging.form,
    name: old?.name ?? settings.name,
    schedule: settings.schedule,
    address: existing(carried(teaching.address) ?? address),
    key: existing(carried(settings.key)),
    volatile: existing(volatile?.filter((field) => !settings.key?.includes(field))),
  };
  return parseSource({ ...merged, ...extraction }, "The source");
}

async function refuseNamesake(sql: Sql, name: string): Promise<void> {
  const namesake = (await listSources(sql)).find((source) => source.name.toLowerCase() === name.toLowerCase());
  if (!namesake) return;
  const message = `There is a source named "${namesake.name}". Choose another name, or teach that one again.`;
  throw new InputError(message, [{ path: "settings.name", message }]);
}
