import { z } from "zod";
import { addService, tryService } from "../../app/imagery/add-service.ts";
import { imageryCatalogue, MAX_NAME_LENGTH, originOf, RESERVED_NAMES, USGS } from "../../app/imagery/catalogue.ts";
import { titleOfFiles } from "../../app/imagery/naming.ts";
import type { AddedService, ImageryView, ServiceLayers } from "../../contract/imagery.ts";
import { findLayers, layerNamedIn } from "../../imagery/find-layers.ts";
import { MAX_IMAGERY_ZOOM } from "../../imagery/grid.ts";
import { geoTiffsAmong, MAX_GEOTIFF_BYTES, MAX_MOSAIC_FILES } from "../../imagery/mosaic-files.ts";
import { clearTile } from "../../imagery/stretch.ts";
import { faultIn, validate } from "../../lib/validate.ts";
import { NotFoundError, UnavailableError, UsageError } from "../../model/errors.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { NamedImagery } from "../../model/town/imagery.ts";
import { isAmong } from "../../model/town/town.ts";
import { writeSetting } from "../../store/db/settings.ts";
import { changeImagery, findImagery, listKeptImagery } from "../../store/town/imagery.ts";
import { referenceBounds } from "../../store/town/reference.ts";
import { type ApiContext, type Route, route, wholeNumber } from "../http/route.ts";
import { withUploads } from "../http/uploads.ts";
import { keptCopy } from "./reference.ts";

const attribution = z.string().trim().max(500).optional();
const common = {
  name: z
    .string()
    .trim()
    .max(MAX_NAME_LENGTH)
    .regex(/^[\p{L}\p{N}]\P{C}*$/u, "must begin with a letter or a digit")
    .refine((name) => !isAmong(name, RESERVED_NAMES), "belongs to built-in imagery: choose another")
    .optional(),
  attribution,
  maxZoom: wholeNumber.max(MAX_IMAGERY_ZOOM).optional().describe("The last level to use. Closer views stretch it"),
  replace: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe("Replace a namesake even if this is no newer copy of it"),
};
const orthophoto = z.object({
  ...common,
  crs: z
    .string()
    .trim()
    .regex(/^((epsg|esri):? ?)?\d+$/i, "must be a code such as EPSG:2249")
    .transform((code) => `${/^esri/i.test(code) ? "ESRI" : "EPSG"}:${code.replace(/\D/g, "")}`)
    .optional(),
  bands: z
    .string()
    .regex(/^ *[1-9]\d?([, ]+[1-9]\d?){2} *$/, "must be the bands for red, green and blue, such as 1,2,3")
    .transform((text) => text.trim().split(/[, ]+/).map(Number))
    .optional(),
  nodata: z.coerce.number("must be a number, such as 0 or 255").optional(),
  folder: z.string().max(255).optional().describe("The folder that held the files, to name it after"),
});
const address = z.object({
  url: z
    .string()
    .trim()
    .max(4000)
    .refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), "must be a web address, beginning with https://"),
});
const service = address.extend({ ...common, layer: z.string().optional() });
const named = z.object({ name: z.string() });
const changes = named.extend({ attribution, default: z.literal(true).optional().describe("Maps open with it") });
const importId = z.object({ id: z.string() });

export const imageryRoutes: Route[] = [
  route({ method: "get", path: "/api/imagery", summary: "The imagery, and the imports under way", handle: viewOf }),
  route({
    method: "post",
    path: "/api/imagery/orthophotos",
    summary: "Start to import GeoTIFFs as one orthophoto, in place of its older copy",
    takes: "multipart/form-data",
    body: orthophoto.extend({ files: z.array(z.file()) }),
    async handle({ imagery }, _, request, response): Promise<void> {
      const limits = {
        within: await imagery.workFolder(),
        maxFileBytes: MAX_GEOTIFF_BYTES,
        maxFiles: MAX_MOSAIC_FILES,
      };
      const keepWhileImporting = async (paths: string[]): Promise<void> => {
        const { folder, ...options } = validate(orthophoto, { ...request.body }, "The request");
        const tiffs = geoTiffsAmong(paths);
        const { state, ended } = imagery.importOrthophoto({
          ...options,
          title: folder || titleOfFiles(tiffs),
          paths: tiffs,
        });
        response.status(202).json(state);
        await ended;
      };
      await withUploads(request, response, keepWhileImporting, limits);
    },
  }),
  route({
    method: "get",
    path: "/api/imagery/imports/{id}",
    summary: "How far an import has come",
    params: importId,
    handle: async ({ imagery }, { id }) => imagery.imports.get(id),
  }),
  route({
    method: "post",
    path: "/api/imagery/imports/{id}/cancel",
    summary: "Stop an import, or clear the report of one that failed",
    params: importId,
    handle: async ({ imagery }, { id }) => imagery.imports.cancel(id),
  }),
  route({
    method: "post",
    path: "/api/imagery/imports/{id}/replace",
    summary: "Let an import that is no newer copy of its namesake replace it all the same",
    params: importId,
    handle: ({ imagery }, { id }) => imagery.imports.replace(id),
  }),
  route({
    method: "post",
    path: "/api/imagery/services/layers",
    audited: false,
    summary: "The layers of a WMTS or WMS. Stores nothing",
    body: address,
    async handle({ imagery }, _, request): Promise<ServiceLayers> {
      const { url } = validate(address, request.body, "The request");
      const found = await findLayers(url, (request) => imagery.relay.read(request)).catch(atAddress);
      return {
        layers: found.map(({ service, ...layer }) => ({ ...layer, usable: Boolean(service) })),
        named: layerNamedIn(url),
      };
    },
  }),
  route({
    method: "post",
    path: "/api/imagery/services",
    summary: "Add an ArcGIS, XYZ, WMTS or WMS service, in place of its older copy. 409 if its name is another's",
    body: service,
    async handle({ db, imagery }, _, request): Promise<AddedService> {
      const town = await referenceBounds(db);
      return addService(imagery, validate(service, request.body, "The request"), town).catch(atAddress);
    },
  }),
  route({
    method: "post",
    path: "/api/imagery/usgs",
    summary: "Offer the U.S. Geological Survey's imagery, which a US town has until it is removed",
    handle: ({ db }): Promise<AddedService> => writeSetting(db, "usgsOffered", true).then(() => ({ name: USGS.name })),
  }),
  route({
    method: "post",
    path: "/api/imagery/change",
    summary: "Change imagery's attribution, or make it the one that maps open with",
    body: changes,
    async handle(context, _, request): Promise<ImageryView> {
      const given = validate(changes, request.body, "The request");
      const { name, fault } = await listed(context, given.name);
      if (given.default && fault) await proveService(context, name);
      if (given.attribution !== undefined) {
        const stored = await findImagery(context.db, name);
        if (!stored) throw new UsageError(`The attribution of ${name} is built in, and cannot be changed.`);
        await changeImagery(context.db, { ...stored, attribution: given.attribution });
      }
      if (given.default) await writeSetting(context.db, "defaultImagery", name);
      return viewOf(context);
    },
  }),
  route({
    method: "post",
    path: "/api/imagery/remove",
    summary: "Remove imagery. It is kept, to be put back",
    body: named,
    async handle(context, _, request): Promise<ImageryView> {
      const given = validate(named, request.body, "The request").name;
      // It can be turned down before there is a town to have it.
      const { name, kind } = isAmong(given, [USGS.name]) ? USGS : await listed(context, given);
      if (kind === "sample") throw new UsageError(`${name} is a part of the sample town, and cannot be removed.`);
      if (kind === "setting") throw new UsageError(`${name} comes from GEOGLEAN_IMAGERY_URL. Unset that to remove it.`);
      await (kind === "preset" ? writeSetting(context.db, "usgsOffered", false) : context.imagery.remove(name));
      return viewOf(context);
    },
  }),
  route({
    method: "post",
    path: "/api/imagery/restore",
    summary: "Put back imagery that was replaced or removed. What it displaces is kept in its turn",
    body: keptCopy,
    async handle(context, _, request): Promise<ImageryView> {
      const { name, copy } = validate(keptCopy, request.body, "The request");
      await (isAmong(name, [USGS.name])
        ? writeSetting(context.db, "usgsOffered", true)
        : context.imagery.restore(name, copy));
      return viewOf(context);
    },
  }),
  route({
    method: "get",
    path: "/imagery/{name}/{z}/{x}/{y}",
    summary: "A tile of an orthophoto or a service: stretched past its last level, and clear where it has no picture",
    params: named.extend({ z: wholeNumber.max(24), x: wholeNumber, y: wholeNumber, revision: z.string().optional() }),
    gives: "image/webp",
    async handle({ db, imagery }, { name, revision, ...tile }, _, response): Promise<void> {
      if (Math.max(tile.x, tile.y) >= 2 ** tile.z) throw new UsageError(`Zoom ${tile.z} has no such tile.`);
      const stored = await findImagery(db, name);
      if (!stored) throw new NotFoundError(`No orthophoto or service is named "${name}".`);
      const { type, bytes } =
        (await imagery.tile(stored, tile).catch(asError(UnavailableError))) ?? (await clearTile());
      const freshness = revision === stored.id ? "max-age=86400" : "no-cache";
      response.type(type).set("cache-control", `private, ${freshness}`).send(bytes);
    },
  }),
];

async function viewOf(context: ApiContext): Promise<ImageryView> {
  // Read first, so that an import that ends meanwhile is in one list or both, and never in neither.
  const imports = context.imagery.imports.list().filter(({ status }) => status !== "done" && status !== "cancelled");
  return {
    imports: structuredClone(imports),
    imagery: await imageryCatalogue(context),
    kept: (await listKeptImagery(context.db)).map(({ details, ...kept }) => ({
      ...kept,
      kind: details.kind,
      origin: originOf(details),
    })),
  };
}

/** Tries a service that gave no picture again, and refuses unless it now does. */
async function proveService({ db, imagery }: ApiContext, name: string): Promise<void> {
  const service = await findImagery(db, name);
  if (!service || service.kind === "orthophoto") return;
  const fault = await tryService(imagery, service, await referenceBounds(db)).catch(asError(UsageError));
  if (fault) throw new UsageError(`Maps cannot open with ${name}, which still gives no picture. ${fault}`);
  await changeImagery(db, { ...service, fault });
}

async function listed(context: ApiContext, name: string): Promise<NamedImagery> {
  const all = await imageryCatalogue(context);
  const found = all.find((one) => one.name === name) ?? all.find((one) => isAmong(name, [one.name]));
  if (found) return found;
  const known = all.length ? `There is: ${all.map((one) => one.name).join(", ")}.` : "None has been added.";
  throw new NotFoundError(`No imagery is named "${name}". ${known}`);
}

/** A service's failure is the caller's to mend when adding it, and an outage when drawing it. */
function asError(Kind: new (message: string) => Error): (error: unknown) => never {
  return (error) => {
    throw error instanceof FetchError ? new Kind(error.message) : error;
  };
}

/** Whatever is wrong with a service is mended by changing its address. */
function atAddress(error: unknown): never {
  if (!(error instanceof FetchError || error instanceof UsageError)) throw error;
  throw faultIn("url", error.message);
}
