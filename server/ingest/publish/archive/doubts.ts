import type { Figures, Run } from "../../../model/source/run.ts";
import type { Sql } from "../../../store/db/database.ts";
import { estimateKnown, readKnown } from "../../../store/features/versions.ts";
import { pagesSince } from "../../../store/runs/archive.ts";
import { readProgress } from "../../../store/runs/frontier.ts";
import { keyRanges, readStaged } from "../../../store/runs/staged-records.ts";
import { type Fall, sharesFallenIn } from "../gate.ts";
import { addTo, fewOf, noFigures } from "../measure-run.ts";
import type { Finishing } from "../publish.ts";

/**
 * What the gate can say of an archive, whose number of records means nothing. The new records are judged by themselves,
 * since many old ones would hide a fault in them.
 */
export async function doubtsAboutArchive(
  sql: Sql,
  { run, last, fields }: Finishing,
  recent: Figures[],
): Promise<Fall[]> {
  if (!last) return [];
  const pages = await pagesSince(sql, run.id, last.id);
  const empty = pages.filter(({ dated, records, wasEmpty }) => dated !== null && !records && !wasEmpty);
  const reasons = fewOf(
    empty.map(({ url, isNew }) => `The ${isNew ? "new " : ""}document ${url} gave no records.`),
    "more documents gave none",
  );
  const fresh = await figuresOfNew(sql, run, last);
  const falls = sharesFallenIn(fresh, recent, fields, run.settings.gate);
  return [
    ...reasons.map((reason): Fall => ({ of: "archive", reason })),
    ...falls.map((fall) => ({ ...fall, reason: `${fall.reason.slice(0, -1)} in what is new.` })),
  ];
}

async function figuresOfNew(sql: Sql, run: Run, last: Run): Promise<Figures> {
  const [source, figures] = [{ id: run.sourceId, publishedRunId: last.id }, noFigures()];
  const rows = Math.max((await readProgress(sql, run.id)).records, await estimateKnown(sql, source.id));
  for (const range of keyRanges(rows)) {
    const known = new Set((await readKnown(sql, source, range)).map(({ keyHash }) => keyHash));
    for (const staged of await readStaged(sql, run.id, range)) if (!known.has(staged.keyHash)) addTo(figures, staged);
  }
  return figures;
}
