import type { Run } from "../../../model/source/run.ts";
import { readSetting } from "../../../store/db/settings.ts";
import { restage, stagedByPage } from "../../../store/runs/records-by-page.ts";
import { setReferenceRevision } from "../../../store/runs/runs.ts";
import type { Context } from "../../context.ts";
import { openReader } from "../../crawl/reader.ts";
import { locateAgain } from "./locate-again.ts";

/** If the town's files changed while a run crawled, geocodes all that it found with the new ones. Gives the run. */
export async function withOneReference(context: Pick<Context, "db" | "settings">, run: Run): Promise<Run> {
  const { db } = context;
  const referenceRevision = (await readSetting(db, "referenceRevision")) ?? null;
  if (referenceRevision === run.referenceRevision) return run;
  const reader = await openReader(context, run);
  for await (const records of stagedByPage(db, run.id)) {
    const located = await locateAgain(db, run, reader, records);
    await restage(
      db,
      located.map(([{ id, record }, now]) => ({
        id,
        record,
        ...now,
      })),
    );
  }
  await setReferenceRevision(db, run.id, referenceRevision);
  return withOneReference(context, { ...run, referenceRevision });
}
