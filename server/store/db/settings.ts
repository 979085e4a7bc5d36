import type { Imagery } from "../../model/town/imagery.ts";
import type { Town } from "../../model/town/reference.ts";
import { asJson, type Sql } from "./database.ts";

interface Stored {
  town: Town;
  /** Changes with the town or its reference, so that every process knows to rebuild its gazetteer. */
  referenceRevision: string;
  /** Only the sample town has this. */
  imagery: Imagery;
  /** Set once the USGS imagery has been added or removed by hand. */
  usgsOffered: boolean;
  /** The name of the imagery that maps open with. */
  defaultImagery: string;
}

export async function readSetting<Name extends keyof Stored>(sql: Sql, name: Name): Promise<Stored[Name] | undefined> {
  const [row] = await sql.query<{ value: Stored[Name] }>("select value from settings where name = $1", [name]);
  return row?.value;
}

export async function writeSetting<Name extends keyof Stored>(
  sql: Sql,
  name: Name,
  value: Stored[Name],
): Promise<void> {
  await sql.query("insert into settings values ($1, $2) on conflict (name) do update set value = excluded.value", [
    name,
    asJson(value),
  ]);
}
