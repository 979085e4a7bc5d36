import { randomBytes } from "node:crypto";
import type { Subscribed } from "../../contract/saved-maps.ts";
import type { Context } from "../../ingest/context.ts";
import { ANALYSING, inPool } from "../../ingest/threads.ts";
import { groupBy } from "../../lib/group-by.ts";
import { type Actor, ForbiddenError, hasRole } from "../../model/account.ts";
import { GeogleanError, NeedsPersonError } from "../../model/errors.ts";
import type { Audience, DigestPeriod, SavedMap } from "../../model/layer/saved-map.ts";
import type { Settings } from "../../model/settings.ts";
import type { Database, Sql } from "../../store/db/database.ts";
import { listSubscriptions, putSubscription, readTold } from "../../store/digests/subscriptions.ts";
import { chooseFields } from "../layers/grants.ts";
import { newsOf, type Reader, selectionsOf } from "./news.ts";
import { nextDigestAt } from "./send.ts";
import { seenIn, type Told } from "./told.ts";

export interface Wish {
  subscribers: { address: string; areas: string[] }[];
  every: DigestPeriod;
  /** An admin agrees that outsiders are told what visitors cannot read. */
  isPrivate: boolean;
  origin: string;
}

export const MAX_SUBSCRIBERS = 500;
const MAX_NAMED = 5;

const storeInPool = inPool(import.meta.url, store, ANALYSING);

/** Each address gets one message, for all its areas. They are all subscribed, or none is. */
export async function subscribe(
  { db, settings }: Context,
  map: SavedMap,
  wish: Wish,
  actor: Actor,
): Promise<Subscribed> {
  const known = await listSubscriptions(db, map.id);
  const left = known.filter(({ unsubscribedAt }) => unsubscribedAt).map(({ address }) => address);
  const all = [...groupBy(wish.subscribers, ({ address }) => address.toLowerCase())].map(([address, rows]) => ({
    address,
    areas: rows.every(({ areas }) => areas.length) ? [...new Set(rows.flatMap(({ areas }) => areas))] : [],
  }));
  const wanted = all.filter(({ address }) => !left.includes(address));
  const outsiders = wanted.filter(({ address }) => !isStaff(address, settings));
  const ofOutsiders = outsiders.length ? await audienceOf(db, map, outsiders, wish, actor) : undefined;
  const readers = wanted.map((one) => ({
    ...one,
    ...(ofOutsiders && outsiders.includes(one) ? ofOutsiders : { audience: "staff" as const, granted: [] }),
  }));
  await storeInPool(db, map, readers, { every: wish.every, origin: wish.origin, addedBy: actor.name });
  const skipped = all.filter(({ address }) => left.includes(address)).map(({ address }) => address);
  const notes = [
    skipped.length &&
      `${named(skipped)} unsubscribed, and ${skipped.length > 1 ? "were" : "was"} left so. To undo that, remove the address first.`,
    ...obstaclesIn(settings, wish.origin),
  ];
  return {
    subscriptions: await listSubscriptions(db, map.id),
    notes: notes.filter((note) => typeof note === "string"),
  };
}

/** What keeps a digest from arriving, or its links from working. */
export function obstaclesIn(settings: Settings, origin: string): string[] {
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(settings.GEOGLEAN_BASE_URL ?? origin).host);
  return [
    ...(settings.GEOGLEAN_SMTP_URL
      ? []
      : ["No digest can be sent until the server is given a mail server, as GEOGLEAN_SMTP_URL."]),
    ...(isLocal
      ? ["A digest's links work only on this machine until the server is given its address, as GEOGLEAN_BASE_URL."]
      : []),
  ];
}

/** After a change to what a subscriber watches: what has come into view is no news, and what was news still is. */
export async function carriedOver(
  sql: Sql,
  before: [SavedMap, Reader & { id: number }],
  after: [SavedMap, Reader],
): Promise<Told> {
  const { told: now } = await newsOf(sql, ...after);
  const told = await readTold<Told>(sql, before[1].id);
  const old = await newsOf(sql, ...before, told).catch(async (error) => {
    if (!(error instanceof GeogleanError)) throw error;
    // With the old view broken, anything that they were not told of may be news.
    return newsOf(sql, ...after, told);
  });
  const [watched, seen] = [new Set(old.told.seen), new Set(told && seenIn(told))];
  return { ...now, seen: now.seen.filter((id) => seen.has(id) || !watched.has(id)), waiting: old.changedColumns };
}

async function store(
  db: Database,
  map: SavedMap,
  readers: (Reader & { address: string })[],
  common: { every: DigestPeriod; origin: string; addedBy: string },
): Promise<void> {
  const [known, dueAt] = [await listSubscriptions(db, map.id), await nextDigestAt(db, common.every)];
  const alike = new Map<string, Told>();
  const told: Told[] = [];
  for (const { address, ...reader } of readers) {
    const [earlier, key] = [known.find((one) => one.address === address), JSON.stringify(reader)];
    if (!earlier && !alike.has(key)) alike.set(key, (await newsOf(db, map, reader)).told);
    told.push(earlier ? await carriedOver(db, [map, earlier], [map, reader]) : (alike.get(key) as Told));
  }
  await db.transaction(async (tx) => {
    for (const [at, reader] of readers.entries()) {
      const token = randomBytes(24).toString("base64url");
      await putSubscription(tx, { ...reader, ...common, mapId: map.id, dueAt, token }, told[at]);
    }
  });
}

function isStaff(address: string, { GEOGLEAN_MAIL_DOMAINS: domains, GEOGLEAN_MAIL_TO: own }: Settings): boolean {
  const lower = (text: string): string => text.toLowerCase().replace(/^@/, "");
  return own.map(lower).includes(address) || domains.map(lower).includes(address.split("@").at(-1) ?? "");
}

async function audienceOf(
  sql: Sql,
  map: SavedMap,
  outsiders: Wish["subscribers"],
  { isPrivate }: Wish,
  { role }: Actor,
): Promise<{ audience: Audience; granted: string[] }> {
  const areas = [...new Set(outsiders.flatMap((one) => one.areas))];
  const own = await selectionsOf(sql, map, { areas: [], audience: "staff", granted: [] });
  const isRefused = (wanted: string[]): Promise<boolean> =>
    selectionsOf(sql, map, { areas: wanted, audience: "public", granted: [] }).then(
      () => false,
      (error) => (error instanceof GeogleanError ? true : Promise.reject(error)),
    );
  let isPublic = !(await isRefused([]));
  for (const area of areas) {
    await selectionsOf(sql, map, { areas: [area], audience: "staff", granted: [] });
    isPublic &&= !(await isRefused([area]));
  }
  if (isPublic) return { audience: "public", granted: [] };
  const who = `${named(outsiders.map(({ address }) => address))} ${outsiders.length > 1 ? "are" : "is"}`;
  const why = `This map is not all public, and ${who} outside the office`;
  if (!hasRole(role, "admin")) throw new ForbiddenError(`${why}. Only an admin may subscribe them.`, []);
  const choices = await Promise.all(own.map(({ layer }) => chooseFields(sql, layer)));
  const withheld = [...new Set(choices.flatMap(({ privateFields }) => privateFields))];
  const granted = [...new Set(choices.flatMap(({ fields }) => fields))].filter((field) => !withheld.includes(field));
  if (isPrivate) return { audience: "granted", granted };
  const kept = withheld.length ? ` These stay private: ${withheld.join(", ")}.` : "";
  throw new NeedsPersonError(
    `${why}. They would be mailed its addresses, their links and these fields: ${granted.join(", ")}.${kept} To agree, add --private.`,
  );
}

function named(addresses: string[]): string {
  const more = addresses.length > MAX_NAMED ? [`${addresses.length - MAX_NAMED} more`] : [];
  return new Intl.ListFormat("en").format([...addresses.slice(0, MAX_NAMED), ...more]);
}
