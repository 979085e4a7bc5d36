import type { Layer } from "../../model/layer/layer.ts";
import { latestLink } from "../../store/analysis/links.ts";
import type { Sql } from "../../store/db/database.ts";

/** What a merged view is made from, at one moment. */
export interface Grounds {
  layer: Layer;
  /** Equal where the merged view is. */
  key: string;
  runs: number[];
  /** The last link that counts. */
  linkId: number;
  /** When the last of it happened. */
  at: Date;
}

/** `layer` is as the staff get it. */
export async function groundsOf(sql: Sql, layer: Layer, asOf?: Date): Promise<Grounds> {
  const link = await latestLink(sql, asOf);
  const runs = layer.parts.map(({ runId }) => runId).sort((a, b) => a - b);
  const times = [link?.at, layer.edits?.at, ...layer.parts.map(({ publishedAt }) => publishedAt)];
  return {
    layer,
    key: [runs.join(), layer.edits?.revision ?? 0, link?.id ?? 0].join(" "),
    runs,
    linkId: link?.id ?? 0,
    at: new Date(Math.max(...times.map((time) => time?.getTime() ?? 0))),
  };
}
