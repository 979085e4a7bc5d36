import { NotFoundError } from "../../model/errors.ts";
import type { Choice, Decision } from "../../model/town/decision.ts";
import { asJson, type Database, type Sql } from "../db/database.ts";

const COLUMNS = `id, address, choice, decided_by as "decidedBy", decided_at as "decidedAt", undone_by as "undoneBy",
  undone_at as "undoneAt", revision`;

/** Oldest first, those that were undone too. */
export function listDecisions(sql: Sql): Promise<Decision[]> {
  return sql.query(`select ${COLUMNS} from decisions order by id`);
}

export async function getDecision(sql: Sql, id: number): Promise<Decision> {
  const [decision] = await sql.query<Decision>(`select ${COLUMNS} from decisions where id = $1`, [id]);
  if (!decision) throw new NotFoundError(`There is no decision ${id}.`);
  return decision;
}

export async function insertDecision(db: Database, address: string, choice: Choice, actor: string): Promise<Decision> {
  const text = `insert into decisions (address, choice, decided_by) values ($1::json #>> '{}', $2, $3) returning ${COLUMNS}`;
  return (await inTurn(db, text, [asJson(address), asJson(choice), actor]))[0] as Decision;
}

export async function markUndone(db: Database, id: number, actor: string): Promise<void> {
  await inTurn(
    db,
    `update decisions set undone_by = $2, undone_at = now(), revision = nextval('decision_revisions')
     where id = $1 and undone_at is null`,
    [id, actor],
  );
}

/** Revisions must appear in their order, or a reader that has seen a later one would never look for an earlier. */
function inTurn(db: Database, text: string, params: unknown[]): Promise<Decision[]> {
  return db.transaction(async (tx) => {
    await tx.script("lock table decisions in share row exclusive mode");
    return tx.query<Decision>(text, params);
  });
}
