import { randomUUID } from "node:crypto";
import { UnavailableError } from "../../model/errors.ts";
import type { Sql } from "../db/database.ts";

export interface Lease {
  /** Throws if another worker may have taken over. Inside a transaction, none can until it ends. */
  confirm(sql: Sql): Promise<void>;
  /** The same, but it asks the database only if the lease may be near its end. */
  check(): Promise<void>;
  release(): Promise<void>;
}

/** Takes the named lease if it is free, and renews it until it is released. */
export async function takeLease(db: Sql, name: string, seconds: number): Promise<Lease | undefined> {
  const params = [name, randomUUID(), seconds];
  let renewedAt = Date.now();
  const taken = await db.query(
    `insert into leases values ($1, $2, now() + make_interval(secs => $3))
     on conflict (name) do update set holder = excluded.holder, expires_at = excluded.expires_at
     where leases.expires_at <= now() returning name`,
    params,
  );
  if (!taken.length) return undefined;

  async function confirm(sql: Sql): Promise<void> {
    const askedAt = Date.now();
    const renewed = await sql.query(
      "update leases set expires_at = now() + make_interval(secs => $3) where name = $1 and holder = $2 returning name",
      params,
    );
    if (!renewed.length) throw new UnavailableError(`Another worker has taken over ${name}.`);
    renewedAt = askedAt;
  }

  // A failed renewal is found by the holder's own next `confirm`.
  const timer = setInterval(() => confirm(db).catch(() => {}), (seconds * 1000) / 3);
  return {
    confirm,
    check: async () => (Date.now() - renewedAt < (seconds * 1000) / 2 ? undefined : confirm(db)),
    async release(): Promise<void> {
      clearInterval(timer);
      await db.query("delete from leases where name = $1 and holder = $2", params.slice(0, 2));
    },
  };
}
