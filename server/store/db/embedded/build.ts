import { createReadStream, existsSync, readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { createGunzip, createGzip } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { extract, pack } from "tar-stream";
import { writeUserFile } from "../../../lib/files.ts";
import { jobSchemaSql } from "../job-schema.ts";
import { CORE_POSTGIS_FILE, quickestPostgis, TEMPLATE_FILE } from "./files.ts";

const UNUSED = /raster|topology|tiger|\/contrib\/|--.*--/;

writeUserFile(CORE_POSTGIS_FILE, await corePostgis());
if (!existsSync(TEMPLATE_FILE)) {
  const folder = dirname(TEMPLATE_FILE);
  for (const name of readdirSync(folder)) if (name.startsWith("template-")) rmSync(join(folder, name));
  writeUserFile(TEMPLATE_FILE, await template());
}

async function corePostgis(): Promise<Uint8Array> {
  const whole = join(createRequire(import.meta.url).resolve("@electric-sql/pglite-postgis"), "../postgis.tar.gz");
  const core = pack();
  // Stored, not compressed, since it is read at every start and never sent anywhere.
  const bytes = buffer(core.pipe(createGzip({ level: 0 })));
  for await (const entry of createReadStream(whole).pipe(createGunzip()).pipe(extract())) {
    const content = await buffer(entry);
    if (!UNUSED.test(entry.header.name)) core.entry(entry.header, content);
  }
  core.finalize();
  return bytes;
}

async function template(): Promise<Uint8Array> {
  console.error("Making the template of the embedded database…");
  const pglite = await PGlite.create({ extensions: { postgis: quickestPostgis } });
  await pglite.exec(`create extension postgis; ${await jobSchemaSql()}`);
  await pglite.exec("checkpoint");
  const dump = await pglite.dumpDataDir("gzip");
  await pglite.close();
  return new Uint8Array(await dump.arrayBuffer());
}
