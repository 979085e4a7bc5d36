import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { startImport } from "../app/import/start-import.ts";
import { startRun } from "../app/runs/run-control.ts";
import { putSource } from "../app/sources/put-source.ts";
import { readSourceFile } from "../app/sources/source-file.ts";
import { fetchOne } from "../crawl/fetch-one.ts";
import type { Context } from "../ingest/context.ts";
import type { Extraction } from "../ingest/kinds/site/extractor.ts";
import { writeUserFile } from "../lib/files.ts";
import { UsageError } from "../model/errors.ts";
import type { Imagery } from "../model/town/imagery.ts";
import { readPage } from "../page/page.ts";
import { readReference } from "../reference/read-reference.ts";
import { readSetting, writeSetting } from "../store/db/settings.ts";
import { countVisits } from "../store/runs/runs.ts";
import { listSources, readExtraction, type Source } from "../store/sources/sources.ts";
import { saveReference } from "../store/town/reference.ts";
import { learnWrapper } from "../wrapper/learn.ts";
import { PERMITS } from "./permit-service.ts";
import { REGISTER_LAYER, registerCsv } from "./register.ts";
import { type SampleWeb, serveSites } from "./serve-sites.ts";
import { SITES } from "./sites/index.ts";
import type { SampleSite } from "./sites/site.ts";
import { TOWN } from "./town/plan.ts";
import { referenceFiles } from "./town/reference-files.ts";

const IMAGERY: Imagery = {
  url: "/imagery/synthetic/{z}/{x}/{y}.jpg",
  tileSize: 512,
  maxZoom: 18,
  attribution: "Synthetic imagery of an invented town",
  synthetic: true,
};
const DELAY_MS = 50;
// The tutorial names it.
const SITES_PORT = 4327;

/** Takes a database for the sample town, and starts the town's web sites. */
export async function openSampleTown({ db }: Context): Promise<SampleWeb> {
  const sources = await listSources(db);
  const isSample = (await readSetting(db, "imagery"))?.synthetic;
  if (!isSample && (sources.length || (await readSetting(db, "town")))) {
    throw new UsageError(
      "This database holds your own data, and the demo would mix with it. Unset DATABASE_URL, or name an empty folder with --data.",
    );
  }
  await writeSetting(db, "imagery", IMAGERY);
  const earlier = sources.find((source) => source.name === SITES[0]?.name)?.settings.start[0];
  return serveSites(earlier ? Number(new URL(earlier).port) : SITES_PORT, async (site) =>
    Math.max(await countVisits(db, site), 1),
  );
}

/**
 * Does what an analyst would, and only what is not done yet: loads the reference, teaches each site, adds a data link, starts their
 * first crawls and imports the register. The files go in `folder`, as examples to copy. Gives the runs that it started.
 */
export async function setUpSampleTown(context: Context, web: SampleWeb, folder: string): Promise<number[]> {
  const { db, log } = context;
  const save = (name: string, content: string): string => {
    writeUserFile(join(folder, name), content);
    return join(folder, name);
  };
  mkdirSync(folder, { recursive: true });
  if (!(await readSetting(db, "town"))) {
    log(`Loading the address points, streets, parcels and neighbourhoods of ${TOWN.name}…`);
    const paths = Object.entries(referenceFiles()).map(([name, content]) => save(name, content));
    await saveReference(db, { town: TOWN, layers: await readReference(paths, { town: TOWN }) });
  }
  const stored = await listSources(db);
  const sources: Source[] = [];
  for (const site of SITES) {
    const start = `http://${web.host}/${site.name}/`;
    const known = stored.find((source) => source.name === site.name);
    sources.push(known ? await movedTo(context, known, start) : await teach(context, site, start, save));
  }
  const data = `http://${web.host}${PERMITS.path}`;
  const permits = stored.find((source) => source.name === PERMITS.name);
  const permitsFile = (): string =>
    save(`${PERMITS.name}.yaml`, stringify({ name: PERMITS.name, data, delayMs: DELAY_MS }));
  sources.push(
    permits ? await movedTo(context, permits, data) : await putSource(context, readSourceFile(permitsFile())),
  );
  const uncrawled = sources.filter((source) => !source.publishedRunId);
  const runs = await Promise.all(uncrawled.map((source) => startRun(db, source)));
  if (!stored.some((source) => source.name === REGISTER_LAYER)) {
    log("Importing the clerk's register of business licences…");
    const file = save("licence-register.csv", registerCsv(new Date()));
    runs.push(await startImport(context, [file], { layer: REGISTER_LAYER, address: [], key: [] }));
  }
  return runs.map((run) => run.id);
}

async function teach(
  context: Context,
  site: SampleSite,
  start: string,
  save: (name: string, content: string) => string,
): Promise<Source> {
  const { name, examples } = site;
  const wrapper = examples && `${name}.wrapper.json`;
  if (examples && wrapper) {
    context.log(`Learning ${name} from ${examples.length} examples…`);
    const { bytes, headers } = await fetchOne(start, context.settings);
    const learned = learnWrapper([{ page: readPage(start, bytes, headers.contentType), records: examples }]);
    save(`${name}.examples.json`, JSON.stringify({ pages: [{ url: start, records: examples }] }, null, 2));
    save(wrapper, JSON.stringify(learned, null, 2));
  }
  const file = save(`${name}.yaml`, stringify({ name, start: [start], wrapper, delayMs: DELAY_MS, ...site.source }));
  return putSource(context, readSourceFile(file));
}

/** The sites' port was taken, so they have another. */
async function movedTo(context: Context, source: Source, start: string): Promise<Source> {
  if (source.settings.start[0] === start) return source;
  const extraction = (await readExtraction(context.db, source.extractionId)) as Extraction;
  return putSource(
    context,
    { settings: { ...source.settings, start: [start], data: source.settings.data && start }, extraction },
    { replace: true },
  );
}
