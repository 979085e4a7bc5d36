import type { Decline, RunReport } from "../../model/source/run.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import type { Sql } from "../../store/db/database.ts";
import { normalReports } from "../../store/runs/runs.ts";

// The gate looks back five runs, and so cannot see a list that loses a little each time.
export const DECLINE_RUNS = 50;

export async function declineOf(sql: Sql, source: { id: number; settings: SourceSettings }): Promise<Decline | null> {
  return declineIn(await normalReports(sql, source.id, DECLINE_RUNS), source.settings);
}

/** A fall over many runs that the gate would have held in one. An incomplete run's count says nothing of the list. */
export function declineIn(newestFirst: RunReport[], { gate, archive }: SourceSettings): Decline | null {
  if (archive) return null;
  const { records, slack } = gate;
  const counts = newestFirst.filter(({ complete }) => complete).map(({ figures }) => figures.records);
  const [from, to = from] = [Math.max(...counts), counts[0]];
  // One good day is no height to fall from.
  const height = Math.max(...counts.slice(1).map((count, at) => Math.min(count, counts[at] as number)));
  return height - to > Math.max(height * records, slack) ? { from, to } : null;
}
