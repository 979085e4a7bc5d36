import type { Run } from "../../model/source/run.ts";
import type { Sql } from "../../store/db/database.ts";
import type { KnownFeature } from "../../store/features/versions.ts";
import { notedPages } from "../../store/runs/frontier.ts";
import { failedUrls, readGaps } from "../../store/runs/list-pages.ts";
import { getRun } from "../../store/runs/runs.ts";
import type { Source } from "../../store/sources/sources.ts";
import { kindOf } from "../kinds/kinds.ts";
import { type ChangeRules, MISSES_UNTIL_GONE } from "./find-changes.ts";
import type { KeyRule } from "./identity.ts";

/** Says when a feature that a run did not find counts as missed. */
export async function changeRulesFor(sql: Sql, run: Run, source: Source, rule: KeyRule): Promise<ChangeRules> {
  const failed = (await notedPages(sql, run.id)).filter((page) => page.failed).map((page) => page.request);
  const listsWhole =
    !run.capped && failed.every(({ kind }) => kind !== "list") && !(await readGaps(sql, run.id)).length;
  const unread = new Set(failed.length ? await failedUrls(sql, run) : []);
  const last = source.publishedRunId ? await getRun(sql, source.publishedRunId) : undefined;
  // A replay looks at the site as an earlier run saw it, and one look is one miss.
  const isNewLook = !last || run.observedAt > last.observedAt;
  function missesOf({ misses, url }: KnownFeature): number {
    if (run.settings.archive) return 0;
    if (!listsWhole || unread.has(url)) return misses;
    if (kindOf(run.settings).isHandedIn) return MISSES_UNTIL_GONE;
    return isNewLook ? misses + 1 : Math.max(misses, 1);
  }
  return { source, volatile: rule.volatile, lastObservedAt: last?.observedAt.toISOString(), missesOf };
}
