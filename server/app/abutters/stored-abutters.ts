import type { AbutterList } from "../../contract/abutters.ts";
import { type AbutterOptions, listAbutters } from "../../geocode/abutters/list-abutters.ts";
import type { Asked } from "../../geocode/abutters/subject.ts";
import { neededGazetteer } from "../../ingest/stored-gazetteer.ts";
import { besideGazetteer } from "../../ingest/threads.ts";
import { dayIn } from "../../lib/day-in.ts";
import { NotFoundError } from "../../model/errors.ts";
import type { Abutters } from "../../model/town/abutters.ts";
import type { Sql } from "../../store/db/database.ts";
import { featuresById } from "../../store/layers/features.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { openLayer, type Viewer } from "../layers/open-layer.ts";

const listInTown = besideGazetteer(import.meta.url, list);

/** The abutters by the town's stored files, as of today. */
export async function storedAbutters(sql: Sql, asked: Asked, options: AbutterOptions): Promise<AbutterList> {
  return { ...(await listInTown(sql, asked, options)), date: dayIn(await townZone(sql), new Date()) };
}

/** A feature as the subject: its own line or outline, or its stretch, and otherwise the lots that it stands on. */
export async function featureAsSubject(viewer: Viewer, name: string, id: string): Promise<Asked> {
  const [feature] = await featuresById(viewer.db, await openLayer(viewer, name), [id], undefined);
  if (!feature) throw new NotFoundError(`${name} has no feature with the id ${id}.`);
  return { text: feature.query || `Feature ${id} of ${name}`, geocoding: feature.geocoding, shape: feature.shape };
}

async function list(sql: Sql, asked: Asked, options: AbutterOptions): Promise<Abutters> {
  return listAbutters(await neededGazetteer(sql), asked, options);
}
