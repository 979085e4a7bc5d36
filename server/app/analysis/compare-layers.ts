import { LRUCache } from "lru-cache";
import { type Case, casesOf } from "../../analysis/register/cases.ts";
import { chooseColumns, listingFields, registerFields } from "../../analysis/register/columns.ts";
import { judgeAll } from "../../analysis/register/judge.ts";
import type { Row } from "../../analysis/register/register.ts";
import { standingReader } from "../../analysis/register/standing.ts";
import { type ChosenFields, subjectOf } from "../../analysis/subject.ts";
import type { ComparedLayers } from "../../contract/comparisons.ts";
import type { Context } from "../../ingest/context.ts";
import { ANALYSING, inPool } from "../../ingest/threads.ts";
import { remember } from "../../lib/collections.ts";
import { dayIn } from "../../lib/day-in.ts";
import type { ComparisonColumns, Pairing } from "../../model/analysis/comparison.ts";
import type { Link } from "../../model/analysis/listing.ts";
import { UsageError } from "../../model/errors.ts";
import type { Layer, LayerPart } from "../../model/layer/layer.ts";
import { listComparisons } from "../../store/analysis/comparisons.ts";
import { listLinks } from "../../store/analysis/links.ts";
import { readListings } from "../../store/analysis/listings.ts";
import { listLooks } from "../../store/analysis/looks.ts";
import type { Database, Sql } from "../../store/db/database.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { openLayer } from "../layers/open-layer.ts";
import { countryOf, fieldsOf } from "./layers.ts";

export interface Compared extends ComparedLayers {
  listingFields: ChosenFields;
  /** In the order of their addresses. */
  cases: Case[];
  rows: Row[];
}

/** Both layers are held in memory. */
const MAX_COMPARED_FEATURES = 250_000;

const compareInPool = inPool(import.meta.url, compare, ANALYSING);
const recent = new WeakMap<Database, LRUCache<string, Promise<Compared>>>();

/** Compares two layers as they are now. Paging through the result, and reviewing it, do not work it out again. */
export async function compareLayers(context: Context, pairing: Pairing, given?: ComparisonColumns): Promise<Compared> {
  const { db } = context;
  if (pairing.listings === pairing.register) throw new UsageError("Name two different layers.");
  const [listings, register] = [await comparable(db, pairing.listings), await comparable(db, pairing.register)];
  // Listings may all have gone, and leave confirmed findings behind.
  const empty = [!listings.parts.length && listings, !sizeOf(register) && register].find(Boolean);
  if (empty) throw new UsageError(`${empty.name} has no features yet. Crawl it, or import its file, first.`);
  const saved = (await listComparisons(db)).find(
    (one) => one.listings === listings.name && one.register === register.name,
  );
  const columns = given ?? stillThere(saved?.columns ?? {}, listings, register);
  const [timezone, links] = [await townZone(db), await listLinks(db, {})];
  const today = dayIn(timezone, new Date());
  const key = JSON.stringify([listings, register, columns, timezone, today, links.length]);
  const cache = remember(recent, db, () => new LRUCache({ max: 2, ttl: 600_000, ttlAutopurge: true }));
  const compared = remember<string, Promise<Compared>>(cache, key, () =>
    compareInPool(db, listings, register, columns, { today, timezone, links }),
  );
  compared.catch(() => cache.delete(key));
  return compared;
}

async function compare(
  sql: Sql,
  listings: Layer,
  register: Layer,
  given: ComparisonColumns,
  { today, timezone, links }: { today: string; timezone: string; links: Link[] },
): Promise<Compared> {
  const columns = chooseColumns(fieldsOf(listings), fieldsOf(register), given);
  const country = await countryOf(sql);
  const [listed, registered] = await Promise.all([readListings(sql, listings), readListings(sql, register)]);
  const stalest = register.parts.toSorted((a, b) => Number(a.observedAt) - Number(b.observedAt))[0] as LayerPart;
  const registerDate = dayIn(timezone, stalest.observedAt);
  const standingOf = standingReader(
    registered.map(({ record }) => record),
    columns,
    { today, registerDate, locale: stalest.contents.locale },
  );
  const [ofRows, ofListings] = [registerFields(columns), listingFields(given, columns)];
  const rows = registered.map((row) => ({ ...subjectOf(row, country, ofRows), standing: standingOf(row.record) }));
  const lastLooks = new Map((await listLooks(sql, listings)).map((look) => [look.source, look]));
  const absent = new Set([...lastLooks.values()].flatMap((look) => look.absent));
  const subjects = listed.map((listing) => {
    const lastSeen = absent.has(listing.id) ? listing.fetchedAt : lastLooks.get(listing.source)?.observedAt;
    return subjectOf({ ...listing, lastSeen: lastSeen ?? listing.firstSeen }, country, ofListings);
  });
  const byAddress = new Intl.Collator("en", { numeric: true }).compare;
  const judgements = judgeAll(subjects, rows);
  const cases = casesOf(judgements, absent, links).sort((a, b) =>
    byAddress(a.subject.premises ?? "", b.subject.premises ?? ""),
  );
  return {
    listings: listings.name,
    register: register.name,
    columns,
    fields: { listings: fieldsOf(listings).fields, register: fieldsOf(register).fields },
    registerDate,
    timezone,
    listingFields: ofListings,
    cases,
    rows,
  };
}

function sizeOf({ parts }: Layer): number {
  return parts.reduce((sum, part) => sum + part.contents.features, 0);
}

async function comparable(db: Database, name: string): Promise<Layer> {
  const layer = await openLayer({ db }, name);
  if (sizeOf(layer) <= MAX_COMPARED_FEATURES) return layer;
  throw new UsageError(`${name} has over ${MAX_COMPARED_FEATURES.toLocaleString("en")} features, the most compared.`);
}

/** A saved column that a later file lacks is worked out afresh, so that the comparison still opens. */
function stillThere({ inForce, ...named }: ComparisonColumns, listings: Layer, register: Layer): ComparisonColumns {
  const kept = Object.entries(named).filter(
    ([meaning, field]) =>
      !field || fieldsOf(meaning.startsWith("listing") ? listings : register).fields.includes(field),
  );
  return { ...Object.fromEntries(kept), inForce };
}
