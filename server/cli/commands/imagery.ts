import { readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import type { AddedService, ImageryImport, ImageryView } from "../../contract/imagery.ts";
import type { MapSetup } from "../../contract/town.ts";
import { geoTiffsAmong, isMosaicFile, MAX_GEOTIFF_BYTES } from "../../imagery/mosaic-files.ts";
import { fileError, MEGABYTE } from "../../lib/files.ts";
import { GeogleanError, NeedsPersonError, UsageError } from "../../model/errors.ts";
import { stemOfSideFile } from "../../model/file-formats.ts";
import type { ApiClient } from "../support/api-client.ts";
import { describeKept, howToRestore } from "../support/kept-copies.ts";
import { say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

type AddFlags = Partial<Record<"name" | "attribution" | "maxZoom" | "layer" | "crs" | "bands" | "nodata", string>> & {
  replace?: boolean;
};

const POLL_MS = 250;
const PROGRESS_STEP = 0.1;

export function addImageryCommand(program: Command): void {
  const imagery = program.command("imagery").description("choose the aerial pictures that lie under the map");
  imagery
    .command("add")
    .description("import an orthophoto or add a service, in place of its stored copy, which is kept")
    .argument("<source...>", "GeoTIFFs or their folder; or the URL of an ArcGIS, XYZ, WMTS or WMS service; or usgs")
    .option("--name <name>", "what the map calls it (default: the name of its file, folder or service)")
    .option("--attribution <text>", "the credit that the map shows")
    .option("--max-zoom <level>", "the last level to use; closer views stretch it")
    .option("--layer <name>", "the layer of a WMTS or WMS that has several")
    .option("--crs <code>", "the coordinate system of GeoTIFFs that declare none, such as EPSG:2249")
    .option("--bands <numbers>", "the bands to show as red, green and blue, such as 3,2,1")
    .option("--nodata <value>", "the value of a collar to leave out, such as 0 for black")
    .option("--replace", "replace the stored copy even with imagery that is much smaller, or something else")
    .action(add);
  imagery.command("list").description("show the imagery, and the kept copies; maps open with the first").action(list);
  imagery
    .command("change")
    .description("change imagery's attribution, or make it the one that maps open with")
    .argument("<name>", "as `imagery list` shows it")
    .option("--attribution <text>", "the credit that the map shows")
    .option("--default", "open maps with it")
    .action(async (name: string, flags: object, command: Command) =>
      showImagery(await withApi(command, (api) => api.post<ImageryView>("/api/imagery/change", { name, ...flags }))),
    );
  imagery
    .command("remove")
    .description("remove imagery; it is kept, to be put back")
    .argument("<name>", "as `imagery list` shows it")
    .action(async (name: string, _: object, command: Command) => {
      await withApi(command, (api) => api.post("/api/imagery/remove", { name }));
      say(`Removed ${name}. ${howToRestore("imagery", name)}`);
    });
  imagery
    .command("restore")
    .description("put back imagery that was replaced or removed")
    .argument("<name>", "as `imagery list` shows it")
    .option("--copy <number>", "which of its kept copies (default: the latest)")
    .action(async (name: string, flags: object, command: Command) => {
      showImagery(await withApi(command, (api) => api.post<ImageryView>("/api/imagery/restore", { name, ...flags })));
      say(`Put back ${name}.`);
    });
}

function list(_: object, command: Command): Promise<void> {
  return withApi(command, async (api) => {
    const view = await api.get<ImageryView>("/api/imagery");
    showImagery(view);
    const { town } = await api.get<MapSetup>("/api/map");
    for (const kept of view.kept) say(describeKept(kept, kept.origin, town?.timezone ?? "UTC"));
  });
}

async function add(sources: string[], flags: AddFlags, command: Command): Promise<void> {
  const send = senderOf(sources, flags);
  const work = async (api: ApiClient): Promise<void> => {
    const { name, warning, replaced } = await send(api);
    const imagery = (await api.get<ImageryView>("/api/imagery")).imagery.filter((one) => one.name === name);
    showImagery({ imagery, imports: [] });
    if (warning) say(`Added, but: ${warning}`);
    if (replaced) say(`Replaced ${name}. ${howToRestore("imagery", name)}`);
  };
  await withApi(command, work, { creates: true });
}

/** Checks the call before any database is opened. */
function senderOf(sources: string[], flags: AddFlags): (api: ApiClient) => Promise<AddedService> {
  const refuse = (names: (keyof AddFlags)[], what: string): void => {
    const unused = names.find((name) => flags[name] !== undefined);
    if (unused) throw new UsageError(`--${unused.replace("Zoom", "-zoom")} does not go with ${what}. Leave it out.`);
  };
  const url = sources.find((source) => /^(https?:\/\/|usgs$)/i.test(source));
  if (!url) {
    refuse(["layer"], "GeoTIFFs");
    const files = mosaicFiles(sources);
    const [first = ""] = sources;
    const folder = sources.length === 1 && statOf(first).isDirectory() ? basename(resolve(first)) : undefined;
    return (api) => importFiles(api, files, { ...flags, folder, replace: flags.replace ? "true" : undefined });
  }
  if (sources.length > 1) throw new UsageError("Add one service at a time, and files apart from services.");
  refuse(["crs", "bands", "nodata"], "a service");
  if (url.includes(":")) return (api) => api.post<AddedService>("/api/imagery/services", { url, ...flags });
  refuse(["name", "attribution", "maxZoom", "layer"], "the USGS imagery");
  return (api) => api.post<AddedService>("/api/imagery/usgs");
}

/** The GeoTIFFs that were named or are in a folder that was, each with the files beside it that say where it lies. */
function mosaicFiles(sources: string[]): string[] {
  const within = (folder: string): string[] =>
    readdirSync(folder)
      .filter(isMosaicFile)
      .map((name) => join(folder, name));
  const tiffs = geoTiffsAmong(sources.flatMap((path) => (statOf(path).isDirectory() ? within(path) : path)));
  const large = tiffs.find((path) => statOf(path).size > MAX_GEOTIFF_BYTES);
  if (large)
    throw new UsageError(
      `${large} is larger than the limit of ${MAX_GEOTIFF_BYTES / MEGABYTE} MB. Split or compress it.`,
    );
  const stems = new Set(tiffs.map((path) => join(dirname(path), parse(path).name)));
  const beside = [...new Set(tiffs.map(dirname))]
    .flatMap(within)
    .filter((path) => stems.has(stemOfSideFile("geotiff", path) ?? ""));
  return [...new Set([...tiffs, ...beside])];
}

function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

async function importFiles(
  api: ApiClient,
  files: string[],
  fields: Record<string, string | undefined>,
): Promise<AddedService> {
  let state: ImageryImport = await api.upload<ImageryImport>("/api/imagery/orthophotos", files, fields);
  say("Cutting tiles…");
  for (let told = 0; state.status === "waiting" || state.status === "running"; ) {
    await sleep(POLL_MS);
    state = await api.get<ImageryImport>(`/api/imagery/imports/${state.id}`);
    if (state.progress < told + PROGRESS_STEP || state.progress === 1) continue;
    told = state.progress;
    say(`${Math.floor(told * 100)}%…`);
  }
  if (state.status === "done") return state;
  if (state.isQuestion) {
    await api.post(`/api/imagery/imports/${state.id}/cancel`);
    throw new NeedsPersonError(state.error);
  }
  throw new (state.isUsage ? UsageError : GeogleanError)(state.error ?? "The import was cancelled.");
}

function showImagery({ imagery, imports }: Omit<ImageryView, "kept">): void {
  const rows = [
    ...imagery.map(({ name, kind, origin, maxZoom, attribution }) => [
      name,
      kind,
      origin,
      `to zoom ${maxZoom}`,
      attribution,
    ]),
    ...imports.map(({ name, status, progress, error }) => [name, status, error ?? `${Math.floor(progress * 100)}%`]),
  ];
  if (rows.length) show(table(rows));
  else say("There is no imagery, so maps show the town's streets. Add some with `imagery add`.");
  for (const { name } of imagery.filter(({ fault }) => fault)) say(`${name} gave no picture, so no map opens with it.`);
  for (const { name } of imagery.filter(({ missesTown }) => missesTown)) say(`${name} covers no part of the town.`);
}
