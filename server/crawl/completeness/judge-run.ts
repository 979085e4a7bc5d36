import { groupBy } from "../../lib/group-by.ts";
import type { RunMemory } from "../../model/source/list-page.ts";
import { judgeList, type ReadPage } from "./judge-list.ts";

const DAY_MS = 86_400_000;

export interface Judgement {
  memory: RunMemory;
  /** Pages whose first answer was a surprise. */
  askAgain: ReadPage[];
  /** The stretches of pages that had records last time, and lie past where their list now seems to end. */
  lookPast: { list: string; from: number; to: number }[];
}

/**
 * Says whether a run's lists were read whole. A doubt that has lasted as long as its patience is the site's way.
 * `broken` names the lists that lost a page outright: they are known not to be whole, and teach nothing.
 */
export function judgeRun(pages: ReadPage[], broken: Set<string>, earlier: RunMemory | undefined, at: Date): Judgement {
  const carried = earlier?.doubts.filter(({ key }) => broken.has(key.slice(0, key.lastIndexOf("\n")))) ?? [];
  const memory: RunMemory = { lists: { ...earlier?.lists }, doubts: carried, gaps: [] };
  const [askAgain, lookPast] = [new Set<ReadPage>(), [] as Judgement["lookPast"]];
  for (const [list = "", own] of groupBy(pages, ({ request }) => request.list)) {
    if (broken.has(list)) continue;
    const before = earlier?.lists[list];
    const verdict = judgeList(own, pages, before);
    const standing = verdict.doubts.filter(({ key: ownKey, size = 0, patience }) => {
      const key = `${list}\n${ownKey}`;
      const known = earlier?.doubts.find((doubt) => doubt.key === key && size <= doubt.size);
      const [since, runs] = [known?.since ?? at.toISOString(), (known?.runs ?? 0) + 1];
      const hasLasted = patience && runs >= patience.runs && at.getTime() - Date.parse(since) >= patience.days * DAY_MS;
      const isSettled = Boolean(patience && (known?.isSettled || hasLasted));
      memory.doubts.push({ key, size, since, runs, isSettled });
      return !isSettled;
    });
    memory.gaps.push(...standing.map(({ text }) => text));
    memory.lists[list] = standing.length
      ? { ...before, reach: Math.max(before?.reach ?? 0, verdict.reach) }
      : verdict.memory;
    for (const page of [...verdict.surprises, ...standing.flatMap((doubt) => doubt.pages)]) askAgain.add(page);
    const isCounted = own.some((page) => page.isLast && page.rows.length);
    if (before && verdict.reach < before.reach && !isCounted)
      lookPast.push({ list, from: verdict.reach + 1, to: before.reach });
  }
  return { memory, askAgain: [...askAgain].filter(({ request }) => !request.isRepeated), lookPast };
}
