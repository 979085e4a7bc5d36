import { type UseQueryResult, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { Sent } from "../../server/contract/sent.ts";
import type { RunView, SourceHealth } from "../../server/contract/sources.ts";
import { isActive, type ShownRun } from "../../server/model/source/run.ts";
import { at, useApi } from "../api.ts";

export type Health = Sent<SourceHealth>;
export type Run = Sent<ShownRun>;

/** A scheduled run may begin at any time. */
export const WATCH_MS = 5000;
const PROGRESS_MS = 700;

export function sourceLink(name: string, runId?: number): string {
  return at`/sources/${name}` + (runId ? `?run=${runId}` : "");
}

/** Follows a run that is under way. When it ends, all that is on screen is read again. */
export function useLiveRun(id: number): UseQueryResult<Sent<RunView>> {
  const queries = useQueryClient();
  const run = useApi<Sent<RunView>>(at`/api/runs/${id}`, { refreshMs: PROGRESS_MS });
  const hasEnded = run.data !== undefined && !isActive(run.data.status);
  const told = useRef(false);
  useEffect(() => {
    if (hasEnded && !told.current) void queries.invalidateQueries();
    told.current = hasEnded;
  }, [hasEnded, queries]);
  return run;
}
