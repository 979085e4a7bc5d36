import { z } from "zod";
import { addFiles } from "../../app/town/add-files.ts";
import { previewReference } from "../../app/town/preview-reference.ts";
import type { Answer, ReferencePreview, ReferenceReport, ReferenceView } from "../../contract/town.ts";
import { checkRegion } from "../../geocode/index/whereabouts/regions.ts";
import { validate } from "../../lib/validate.ts";
import { UsageError } from "../../model/errors.ts";
import { MEANINGS } from "../../model/town/meanings.ts";
import type { KeptFile, Town } from "../../model/town/reference.ts";
import { isAmong } from "../../model/town/town.ts";
import { mappingFromText } from "../../reference/mapping.ts";
import type { ReferenceOptions } from "../../reference/read-reference.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import { listReference, removeLayers, restoreLayers } from "../../store/town/reference.ts";
import { type Route, route, wholeNumber } from "../http/route.ts";
import { withUploads } from "../http/uploads.ts";
import { townName, townRoutes, viewOf } from "./town.ts";

export const referenceFields = z.object({
  town: townName.optional(),
  country: z
    .string()
    .regex(/^[a-z]{2}$/i, "must be a two-letter code, such as US or BR")
    .toUpperCase()
    .optional(),
  mapping: z.string().optional().describe("A mapping file's text, in JSON or YAML: roles, columns, crs, aliases"),
  replace: z.stringbool().optional().describe("Replace a namesake even with a file that is no newer copy of it"),
  keepBoth: z.stringbool().optional().describe("Store such a file beside its namesake, under a numbered name"),
});
const upload = {
  method: "post",
  takes: "multipart/form-data",
  body: referenceFields.extend({ files: z.array(z.file()) }),
} as const;
const layerName = z.object({ name: z.string() });
export const keptCopy = layerName.extend({ copy: wholeNumber.optional().describe("By default, the latest") });

export const referenceRoutes: Route[] = [
  ...townRoutes,
  route({
    method: "get",
    path: "/api/reference",
    summary: "The town with its aliases, what was understood of each of its files, and the copies that are kept",
    handle: ({ db }) => viewOf(db),
  }),
  route({
    ...upload,
    path: "/api/reference",
    summary: "Add the town's files, each in place of its older copy, and report on them. 409 if one is no such copy",
    handle: ({ db }, _, request, response) =>
      withUploads(request, response, async (paths): Promise<ReferenceReport> => {
        const options = await optionsOf(db, request.body);
        const { town } = options;
        if (paths.length === 0 && !town.aliases && !town.region)
          throw new UsageError("Name the town's files, or a mapping file that has aliases.");
        const added = await addFiles(db, paths, options);
        return { ...(await viewOf(db)), ...added };
      }),
  }),
  route({
    ...upload,
    path: "/api/reference/preview",
    audited: false,
    summary: "What adding these files would do: roles, columns, rejected rows and a sample. Stores nothing",
    handle: ({ db }, _, request, response) =>
      withUploads(
        request,
        response,
        async (paths): Promise<ReferencePreview> => ({
          layers: await previewReference(db, paths, await optionsOf(db, request.body)),
          meanings: MEANINGS,
        }),
      ),
  }),
  route({
    method: "post",
    path: "/api/reference/remove",
    summary: "Remove one layer, or all the layers of one file. They are kept, to be put back",
    body: layerName,
    async handle({ db }, _, request) {
      await removeLayers(db, validate(layerName, request.body, "The request").name);
      return viewOf(db);
    },
  }),
  route({
    method: "post",
    path: "/api/reference/restore",
    summary: "Put back a file that was replaced or removed. What it displaces is kept in its turn",
    body: keptCopy,
    async handle({ db }, _, request): Promise<ReferenceView & { restored: KeptFile }> {
      const { name, copy } = validate(keptCopy, request.body, "The request");
      const restored = await restoreLayers(db, name, copy);
      return { ...(await viewOf(db)), restored };
    },
  }),
];

export async function optionsOf(sql: Sql, body: object): Promise<ReferenceOptions & Answer> {
  const { mapping = "", replace, keepBoth, ...named } = validate(referenceFields, { ...body }, "The request");
  if (replace && keepBoth) throw new UsageError("Either replace the stored file or keep both.");
  const { region, aliases, ...overrides } = mappingFromText(mapping);
  const stored = await listReference(sql);
  const town = { ...townOf(await readSetting(sql, "town"), stored.length > 0, named), region, aliases };
  checkRegion(town);
  return { ...overrides, town, stored, replace, keepBoth };
}

/** A database holds one town. Once it has layers, the town need not be named again. */
function townOf(
  stored: Town | undefined,
  hasLayers: boolean,
  { town: name, country }: z.output<typeof referenceFields>,
): Town {
  if (name && country && !hasLayers) return { name, country };
  if (!stored) throw new UsageError("Name the town with --town and its country with --country.");
  if (isAmong(name ?? stored.name, [stored.name]) && (country ?? stored.country) === stored.country)
    return { name: stored.name, country: stored.country };
  throw new UsageError(
    `This data is for ${stored.name}, ${stored.country}. Give another town its own folder with --data. If that name is mistyped, correct it with \`reference town --name\`.`,
  );
}
