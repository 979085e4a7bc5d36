import type { Sql } from "../db/database.ts";

export interface Backlog {
  pages: number;
  alerts: number;
  databaseBytes: number;
}

export async function readBacklog(sql: Sql): Promise<Backlog> {
  const [backlog] = await sql.query<Backlog>(
    `select (select count(*)::int from frontier f join runs r on r.id = f.run_id
             where f.state = 'pending' and r.status = 'crawling') as pages,
       (select count(*)::int from deliveries where due_at is not null or error is not null) as alerts,
       pg_database_size(current_database())::float8 as "databaseBytes"`,
  );
  return backlog as Backlog;
}
