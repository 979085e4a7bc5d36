import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Extension } from "@electric-sql/pglite";
import { postgis } from "@electric-sql/pglite-postgis";
import { packageFile } from "../../../lib/files.ts";
import { JOB_SCHEMA_VERSION } from "../job-schema.ts";
import { EMBEDDED_MAJOR } from "./folder.ts";

/** An empty database with PostGIS and the job engine's tables, made at build time. Loading it is much quicker than making one. */
export const TEMPLATE_FILE: string = packageFile(
  `dist/store/db/embedded/template-postgres-${EMBEDDED_MAJOR}-${JOB_SCHEMA_VERSION}.tar.gz`,
);

/**
 * PostGIS without rasters, topology and upgrade scripts, made at build time. PGlite unpacks and compiles all that it is
 * given at every start. The package leaves this file out, so as not to hand on a GPL binary.
 */
export const CORE_POSTGIS_FILE: string = packageFile("dist/store/db/embedded/postgis-core.tar.gz");

export const quickestPostgis: Extension = {
  ...postgis,
  async setup(pglite, options): ReturnType<Extension["setup"]> {
    const whole = await postgis.setup(pglite, options);
    return existsSync(CORE_POSTGIS_FILE) ? { ...whole, bundlePath: pathToFileURL(CORE_POSTGIS_FILE) } : whole;
  },
};
