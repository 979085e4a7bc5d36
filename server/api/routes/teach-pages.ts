import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { z } from "zod";
import { openFirst } from "../../app/links/open-first.ts";
import { secretsSentBy } from "../../app/runs/shown-page.ts";
import { fetchAsset } from "../../app/teach/assets.ts";
import { fetchPage } from "../../app/teach/fetch-page.ts";
import { masked, openPage } from "../../app/teach/pages.ts";
import { formsOfPage, openSearch } from "../../app/teach/search-forms.ts";
import { copyOfPage, pictureOfSheet, urlOfPage } from "../../app/teach/show-page.ts";
import type { FirstOpened } from "../../contract/links.ts";
import { MEGABYTE } from "../../lib/files.ts";
import { validate } from "../../lib/validate.ts";
import { UsageError } from "../../model/errors.ts";
import { type FileFormat, formatOfName } from "../../model/file-formats.ts";
import { searchForm } from "../../model/source/search-form.ts";
import { MAX_DOCUMENT_BYTES, MAX_PAGE_BYTES } from "../../page/page.ts";
import { getSource } from "../../store/sources/sources.ts";
import { callerOf, originOf, type Route, route, wholeNumber } from "../http/route.ts";
import { withUploads } from "../http/uploads.ts";

/** People leave out the `https://`. */
const webAddress = z
  .string()
  .trim()
  .transform((text) => text.replace(/^webcal:/i, "https:"))
  .transform((text) => (/^[a-z][\w+.-]*:(?!\d)/i.test(text) ? text : `https://${text}`))
  .pipe(z.url({ protocol: /^https?$/, error: "must be a web address, such as https://example.org/shops" }))
  .transform((text) => new URL(text).href);
const opening = z.object({ url: webAddress, render: z.boolean().optional(), source: z.string().optional() });
const searching = opening.omit({ render: true }).extend({ form: searchForm });
const uploading = z.object({ files: z.file().optional(), url: webAddress.optional() });
const UPLOADED_AS: Partial<Record<FileFormat, string>> = { plain: "text/plain", json: "application/json" };
const page = z.string().regex(/^[\da-f]{20}$/, "must be the id of an opened page");

export const teachPageRoutes: Route[] = [
  route({
    method: "post",
    path: "/api/teach/pages",
    summary: "Fetch a page to teach from, with the credentials of a source if one is named",
    body: opening,
    async handle(context, _, request): Promise<object> {
      const { db } = context;
      const { url, render, source: name } = validate(opening, request.body, "The page");
      const source = name === undefined ? undefined : await getSource(db, name);
      const secrets = source ? await secretsSentBy(context, source.id) : [];
      const fetched = await fetchPage(context, { url }, { render, source: source?.settings });
      return openPage(db, await masked(db, fetched, secrets), url);
    },
  }),
  route({
    method: "post",
    path: "/api/teach/first",
    summary: "Fetch the address that a person starts from, and say whether it is a page to teach or a data link",
    forScreen: true,
    body: opening.pick({ url: true }),
    async handle(context, _, request): Promise<FirstOpened & { url: string }> {
      const { url } = validate(opening, request.body, "The page");
      return { ...(await openFirst(context, url)), url };
    },
  }),
  route({
    method: "get",
    path: "/api/teach/pages/{page}/forms",
    summary: "The forms of an opened page, with their fields and buttons",
    role: "editor",
    forScreen: true,
    params: z.object({ page }),
    handle: ({ db }, { page }) => formsOfPage(db, page),
  }),
  route({
    method: "post",
    path: "/api/teach/searches",
    summary: "Send a page's search form, and open its results to teach from",
    forScreen: true,
    body: searching,
    handle: (context, _, request, response) =>
      openSearch(context, validate(searching, request.body, "The search"), callerOf(response)),
  }),
  route({
    method: "post",
    path: "/api/teach/uploads",
    summary: "Upload a page to teach from. Its address, if given, resolves its links and style sheets",
    takes: "multipart/form-data",
    body: uploading,
    audited: false,
    handle: ({ db }, _, request, response) =>
      withUploads(request, response, async ([file, ...others]) => {
        if (!file || others.length) throw new UsageError("Upload one page: an HTML, PDF, Word, JSON or text file.");
        const { url = basename(file) } = validate(uploading, request.body, "The upload");
        const contentType = UPLOADED_AS[formatOfName(file) ?? "html"] ?? "";
        if ((await stat(file)).size > MAX_DOCUMENT_BYTES) {
          const limits = `${MAX_PAGE_BYTES / MEGABYTE} MB for a page and ${MAX_DOCUMENT_BYTES / MEGABYTE} MB for a document`;
          throw new UsageError(`${basename(file)} is larger than the limit of ${limits}.`);
        }
        const bytes = await readFile(file);
        return openPage(db, { url, bytes, headers: { contentType }, fetchedAt: new Date() });
      }),
  }),
  route({
    method: "get",
    path: "/api/teach/pages/{page}/copy",
    summary: "A copy of an opened page that runs no script and loads only its own assets",
    role: "editor",
    params: z.object({ page, plain: z.stringbool().default(false) }),
    gives: "text/html",
    async handle({ db }, { page, plain }, request, response): Promise<void> {
      const copy = await copyOfPage(db, page, plain);
      const policy = inertPolicy(`${originOf(request)}/api/teach/pages/${page}`);
      response.set("content-security-policy", policy).send(copy);
    },
  }),
  route({
    method: "get",
    path: "/api/teach/pages/{page}/asset",
    summary: "A style sheet, picture or font of an opened page, fetched behind the guard",
    role: "editor",
    params: z.object({ page, url: webAddress, kind: z.enum(["style", "media"]) }),
    gives: "application/octet-stream",
    async handle({ db, settings }, { page: id, ...wanted }, _, response): Promise<void> {
      const url = await urlOfPage(db, id);
      const { contentType, bytes } = await fetchAsset(settings, { id, url }, wanted);
      // An SVG picture, opened by itself, is a page that could hold a script.
      response.set("content-security-policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'");
      response.set("cache-control", "private, max-age=3600").type(contentType).send(bytes);
    },
  }),
  route({
    method: "get",
    path: "/api/teach/pages/{page}/sheets/{number}",
    summary: "A picture of one page of an opened PDF",
    role: "editor",
    forScreen: true,
    params: z.object({ page, number: wholeNumber }),
    gives: "image/png",
    async handle({ db }, { page, number }, _, response): Promise<void> {
      const picture = await pictureOfSheet(db, page, number);
      response.set("cache-control", "private, max-age=3600").type("png").send(picture);
    },
  }),
];

/** The browser enforces this whatever the copy holds. It keeps our origin only so that the screen can read it. */
function inertPolicy(opened: string): string {
  const assets = `${opened}/asset`;
  return [
    "sandbox allow-same-origin",
    "default-src 'none'",
    `style-src 'unsafe-inline' ${assets}`,
    `img-src data: ${assets} ${opened}/sheets/`,
    `font-src data: ${assets}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
  ].join("; ");
}
