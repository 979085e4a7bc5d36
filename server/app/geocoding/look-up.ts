import { loadLibpostal } from "../../address/libpostal.ts";
import type { GeocodeJson } from "../../contract/geocoding.ts";
import { Decisions } from "../../geocode/decisions.ts";
import { geocode } from "../../geocode/geocode.ts";
import type { PagePoint } from "../../geocode/locate/page-points.ts";
import { locateRecord } from "../../geocode/locate-record.ts";
import type { Located } from "../../geocode/prose/from-mentions.ts";
import { reverseGeocode } from "../../geocode/reverse.ts";
import { suggest } from "../../geocode/suggest.ts";
import { neededGazetteer } from "../../ingest/stored-gazetteer.ts";
import { besideGazetteer } from "../../ingest/threads.ts";
import type { DataRecord } from "../../model/record.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import type { Sql } from "../../store/db/database.ts";
import { listDecisions } from "../../store/features/decisions.ts";
import { geocodingAsJson, locationsAsJson } from "./geocode-json.ts";

export interface Locating {
  record: DataRecord;
  addressFields: string[];
  page: PagePoint[];
}

// Questions to the stored reference.
export const geocodeStored = besideGazetteer(import.meta.url, geocodeEach);
export const geocodeAsJson = besideGazetteer(import.meta.url, answerEach);
export const locateAll = besideGazetteer(import.meta.url, locateEach);
export const doorNear = besideGazetteer(import.meta.url, findDoor);
export const completionsOf = besideGazetteer(import.meta.url, complete);

async function geocodeEach(sql: Sql, addresses: string[]): Promise<Geocoding[]> {
  const gazetteer = await neededGazetteer(sql);
  return addresses.map((address) => geocode(gazetteer, address));
}

async function answerEach(sql: Sql, queries: string[], parser?: "builtin" | "libpostal"): Promise<GeocodeJson[]> {
  const parse = parser === "libpostal" ? loadLibpostal() : undefined;
  const gazetteer = await neededGazetteer(sql);
  return queries.map((query) => geocodingAsJson(gazetteer.town, query, geocode(gazetteer, query, { parse })));
}

/** As a crawl would, with people's decisions. */
async function locateEach(sql: Sql, records: Locating[]): Promise<Located[]> {
  const gazetteer = await neededGazetteer(sql);
  const decisions = new Decisions(gazetteer, await listDecisions(sql));
  return records.map(({ record, ...options }) => {
    const { query, geocoding } = locateRecord(gazetteer, record, options);
    return { query, geocoding: decisions.apply(query, geocoding) };
  });
}

async function findDoor(sql: Sql, lon: number, lat: number): Promise<GeocodeJson> {
  const gazetteer = await neededGazetteer(sql);
  const door = reverseGeocode(gazetteer, lon, lat);
  return locationsAsJson(gazetteer.town, `${lon},${lat}`, door ? [door] : []);
}

async function complete(sql: Sql, text: string, limit: number): Promise<GeocodeJson> {
  const gazetteer = await neededGazetteer(sql);
  return locationsAsJson(gazetteer.town, text, suggest(gazetteer, text, limit));
}
