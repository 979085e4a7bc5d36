import type { AddressUnderReview, QueuedAddress, ReviewQueue } from "../../contract/review.ts";
import { addressKeyOf } from "../../geocode/address-key.ts";
import { automaticOf, Decisions } from "../../geocode/decisions.ts";
import { geocode } from "../../geocode/geocode.ts";
import { guessesFor } from "../../geocode/guesses.ts";
import { neededGazetteer } from "../../ingest/stored-gazetteer.ts";
import { besideGazetteer } from "../../ingest/threads.ts";
import { groupBy } from "../../lib/group-by.ts";
import { describeReason } from "../../model/town/reasons.ts";
import type { Sql } from "../../store/db/database.ts";
import { listDecisions } from "../../store/features/decisions.ts";
import { listingsAt, type UnpinnedText, unpinnedTexts } from "../../store/features/review.ts";
import { openLayers } from "../layers/open-layer.ts";

const LISTINGS_SHOWN = 20;

/** The addresses with no pin and no decision, the most frequent first. */
export const readQueue = besideGazetteer(import.meta.url, queueOf);

async function queueOf(sql: Sql, limit: number, layer?: string): Promise<ReviewQueue> {
  const gazetteer = await neededGazetteer(sql);
  const decisions = new Decisions(gazetteer, await listDecisions(sql));
  const texts = await unpinnedTexts(
    sql,
    (await openLayers({ db: sql })).filter(({ name }) => !layer || name === layer),
  );
  const undecided = texts.filter(({ query, geocoding }) => !decisions.apply(query, geocoding).decision);
  const groups = groupBy(undecided, ({ query }) => addressKeyOf(gazetteer, query).key);
  const { count, layers } = queued(groups.get("") ?? []);
  groups.delete("");
  const addresses = [...groups.values()].map(queued).sort((a, b) => b.count - a.count);
  return {
    total: addresses.length,
    records: addresses.reduce((sum, address) => sum + address.count, 0),
    withoutAddress: { count, layers },
    addresses: addresses.slice(0, limit),
  };
}

/** What a person needs to decide on any address, whether or not it has a pin. */
export const readAddress = besideGazetteer(import.meta.url, lookInto);

async function lookInto(sql: Sql, address: string): Promise<AddressUnderReview> {
  const gazetteer = await neededGazetteer(sql);
  const all = await listDecisions(sql);
  const { key } = addressKeyOf(gazetteer, address);
  const layers = await openLayers({ db: sql });
  const spellings = (await unpinnedTexts(sql, layers))
    .map(({ query }) => query)
    .filter((query) => addressKeyOf(gazetteer, query).key === key);
  const listings = await listingsAt(sql, layers, [address, ...spellings], LISTINGS_SHOWN);
  const geocoding = new Decisions(gazetteer, all).apply(address, listings[0]?.geocoding ?? geocode(gazetteer, address));
  return {
    address,
    geocoding,
    explanation: describeReason(geocoding.reason),
    decision: all.find(({ id }) => id === geocoding.decision?.id),
    listings: listings.map(({ geocoding: _, ...listing }) => listing),
    ...guessesFor(gazetteer, address, automaticOf(geocoding)),
  };
}

function queued(texts: UnpinnedText[]): QueuedAddress {
  const { status = "unmatched", reason = "" } = texts[0]?.geocoding ?? {};
  return {
    address: texts[0]?.query ?? "",
    spellings: texts.map(({ query }) => query),
    count: texts.reduce((sum, text) => sum + text.count, 0),
    layers: [...new Set(texts.flatMap((text) => text.layers))].sort(),
    status,
    reason,
  };
}
