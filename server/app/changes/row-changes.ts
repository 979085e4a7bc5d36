import { coordinatesOf } from "../../formats/layer/values.ts";
import { EVENTS, type FeatureChange } from "../../model/layer/changes.ts";
import type { MergedView } from "../../model/layer/merged.ts";
import { textsOf } from "../../model/record.ts";
import type { Sql } from "../../store/db/database.ts";
import { indexOf } from "../../store/layers/layer-index.ts";
import { rowsById, type ToldRow } from "../../store/merged/rows.ts";
import { mergedChanges } from "../inventory/merged-changes.ts";
import { captioner, comparer, isSaid, toldDifferences } from "./differences.ts";
import { batchesOf, type Pair, readById } from "./pair.ts";
import { readingsOf, reshapings } from "./suspects.ts";

/** The changes to a merged view's rows, each with what happened to its business. */
export async function rowChanges(sql: Sql, pair: Pair): Promise<FeatureChange[]> {
  const { earlier, present, geometry, isVisitor } = pair;
  const [then, now] = [earlier.layer.merged, present.merged] as [MergedView, MergedView];
  const events = await mergedChanges(sql, then, now);
  const [reshaping] = await reshapings(sql, pair);
  const isReread = earlier.layer.parts.map(readingsOf).join() !== present.parts.map(readingsOf).join();
  const suspects = new Set([...events.keys(), ...(reshaping || isReread ? (await indexOf(sql, present)).ids : [])]);
  const [compare, captionThen, captionNow] = [
    comparer(earlier.layer, present),
    captioner(earlier.layer),
    captioner(present),
  ];

  const changes: FeatureChange[] = [];
  for (const ids of batchesOf(pair, [...suspects])) {
    const eventful = ids.filter((id) => (events.get(id) ?? "details changed") !== "details changed");
    const [olds, news, rows] = await Promise.all([
      readById(sql, earlier.layer, ids, geometry),
      readById(sql, present, ids, geometry),
      rowsById(sql, now, eventful).then((found) => new Map(found.map((row) => [row.id, row]))),
    ]);
    for (const id of ids) {
      const [before, after, row] = [olds.get(id), news.get(id), rows.get(id)];
      const shown = after ?? before;
      const found = before && after && compare(before, after);
      const isAltered = !found || found.isRedrawn || found.values.some(({ column }) => !column.added);
      if (!shown || !(isAltered || found.values.length || pair.isReshaped)) continue;
      const event = (isAltered && events.get(id)) || "details changed";
      const cause = isAltered ? undefined : reshaping;
      // A visitor is told of one that went only as the view still has it, which is once it has closed.
      const isUntold = isVisitor && !after && (event === "removed" || !row);
      const last = isVisitor
        ? { name: textsOf(row?.record.name)[0] ?? null, address: textsOf(row?.record.address)[0] ?? null }
        : captionThen(shown);
      changes.push({
        id,
        change: found ? (found.isPinMoved ? "moved" : "changed") : after ? "added" : "gone",
        kind: EVENTS[event][0],
        at: cause?.at ?? firstSignOf(row, then) ?? now.at,
        why: isUntold ? null : (cause?.why ?? event),
        isNews: !found || event !== "details changed" || found.values.some(({ column }) => isSaid(column)),
        caption: isUntold ? null : after ? captionNow(after) : last,
        pin: isVisitor && !after ? undefined : coordinatesOf(shown),
        differences: toldDifferences(found?.values ?? [], !isVisitor),
      });
    }
  }
  return changes;
}

/** When a source first showed it: by a new listing of a business that is open, or by the end of one that is not. */
function firstSignOf(row: ToldRow | undefined, then: MergedView): Date | undefined {
  const times =
    row?.story.listings.flatMap(({ since, until }) => (row.facts.status === "open" ? since : (until ?? []))) ?? [];
  const [first] = times.filter((time) => new Date(time) > then.at).sort();
  return first ? new Date(first) : undefined;
}
