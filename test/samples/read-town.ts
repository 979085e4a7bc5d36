import { describeEngine } from "../../server/store/db/upkeep.ts";

/** What a town would miss if an upgrade lost it. A later release may add to each of these, but change none. */
export async function readTown(api) {
  const { features } = await api.get("/layers/shops.geojson");
  const history = `/api/layers/shops/features/${features[0].id}/history`;
  const versions = await api.get(history);
  return {
    features,
    versions: versions.map(({ runId, change, record }) => ({ runId, change, record })),
    page: await (await api.open(history.replace(/history$/, `pages/${versions[0].runId}`))).text(),
    decisions: await api.get("/api/review/decisions"),
    users: await api.get("/api/users"),
    publicLayers: await api.get("/api/public-layers"),
    door: (await api.get("/api/geocode?q=7+Mill+Rd")).features[0].geometry,
  };
}

/** A data folder is too large to keep as a sample. It opens so long as these two stay as they were. */
export async function describeDatabase(db) {
  const migrations = await db.query("select version::int, md5 from schema_version where version > 0 order by version");
  return { embeddedMajor: (await describeEngine(db)).major, migrations };
}
