import { codeOf, TakenOverError } from "../../model/errors.ts";
import type { Database, Sql } from "./database.ts";
import { JOB_SCHEMA, TAKEN_OVER } from "./job-schema.ts";

/** The database for one attempt at a job. Once another worker has the job, every statement fails and writes nothing. */
export function fenced(db: Database, { id, retryCount }: { id: string; retryCount: number }): Database {
  // It has one process, so there is nobody to take over.
  if (db.kind === "embedded") return db;
  const holdJob = (before: number): string => `select ${JOB_SCHEMA}.hold_job($${before + 1}, $${before + 2})`;
  const transaction = <T>(work: (tx: Sql) => Promise<T>): Promise<T> =>
    db
      .transaction(async (tx) => {
        const result = await work(tx);
        await tx.query(holdJob(0), [id, retryCount]);
        return result;
      })
      .catch(explain);
  return {
    ...db,
    transaction,
    script: (text) => transaction((tx) => tx.script(text)),
    // The check rides in the statement: a transaction around it would hold its locks for as long as a worker is frozen.
    // It deletes nothing, and is a `delete` because PostgreSQL skips an unused `with` query that only reads.
    query<Row>(text: string, params: unknown[] = []): Promise<Row[]> {
      const fence = `fence as (delete from ${JOB_SCHEMA}.version where not (${holdJob(params.length)}))`;
      const [opening = "", keywords] = /^\s*(with(?:\s+recursive)?\s)?/.exec(text) ?? [];
      const checked = `${keywords ? `${keywords}${fence},` : `with ${fence}`} ${text.slice(opening.length)}`;
      return db.query<Row>(checked, [...params, id, retryCount]).catch(explain);
    },
  };
}

function explain(error: unknown): never {
  throw codeOf(error) === TAKEN_OVER ? new TakenOverError() : error;
}
