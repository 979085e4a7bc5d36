import escaped from "escape-html";
import { z } from "zod";
import { readSubscribers } from "../../app/digests/read-subscribers.ts";
import { saveMap } from "../../app/digests/save-map.ts";
import { sampleDigest, sendDigestsNow } from "../../app/digests/send.ts";
import { MAX_SUBSCRIBERS, obstaclesIn, subscribe } from "../../app/digests/subscribe.ts";
import type { Subscribed } from "../../contract/saved-maps.ts";
import { validate } from "../../lib/validate.ts";
import { NotFoundError, UsageError } from "../../model/errors.ts";
import { DIGEST_PERIODS, type Subscription } from "../../model/layer/saved-map.ts";
import type { Sql } from "../../store/db/database.ts";
import { getSavedMap, listSavedMaps, removeSavedMap } from "../../store/digests/saved-maps.ts";
import {
  findByToken,
  listSubscriptions,
  markUnsubscribed,
  removeSubscription,
} from "../../store/digests/subscriptions.ts";
import { callerOf, originOf, type Route, route } from "../http/route.ts";
import { withUploads } from "../http/uploads.ts";

const MAX_VIEW_LENGTH = 20_000;
const INERT_PAGE = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

const name = z
  .string()
  .trim()
  .regex(/^[^\p{Cc}/]{1,80}$/u, "must be 1 to 80 characters, with no slash")
  .refine((text) => !/^\.+$/.test(text), "must have more than dots");
const params = z.object({ map: z.string() });
const saving = z.object({
  name,
  view: z.string().max(MAX_VIEW_LENGTH).describe("The map's address, or its query and fragment"),
  replace: z.boolean().default(false),
});
const every = z.enum(DIGEST_PERIODS).default("week");
const isPrivate = "Agrees to mail outsiders what visitors cannot read. It takes an admin";
const subscribing = z.object({
  addresses: z.array(z.email("must be an e-mail address, such as gis@example.org")).min(1).max(MAX_SUBSCRIBERS),
  areas: z.array(z.string()).default([]).describe("They are told only of these areas, in place of the map's own"),
  every,
  private: z.boolean().default(false).describe(isPrivate),
});
const byTable = z.object({
  files: z.file().optional(),
  every,
  private: z.stringbool().default(false).describe(isPrivate),
});
const ofAddress = z.object({ address: z.string() });
const token = z.object({ token: z.string().regex(/^[\w-]{1,64}$/, "must be as the message gave it") });

export const savedMapRoutes: Route[] = [
  route({ method: "get", path: "/api/maps", summary: "The saved maps", handle: ({ db }) => listSavedMaps(db) }),
  route({
    method: "post",
    path: "/api/maps",
    summary: "Save a view of the map under a name",
    body: saving,
    handle({ db }, _, request, response) {
      const { name, view, replace } = validate(saving, request.body, "The map");
      const { name: actor, role } = callerOf(response);
      return saveMap(db, name, view, replace, { name: actor, role });
    },
  }),
  route({
    method: "post",
    path: "/api/maps/{map}/remove",
    summary: "Remove a saved map, and end its digests",
    params,
    handle: async ({ db }, { map }) => removeSavedMap(db, (await getSavedMap(db, map)).id),
  }),
  route({
    method: "get",
    path: "/api/maps/{map}/subscriptions",
    summary: "Who gets a saved map's digests",
    role: "editor",
    params,
    handle: async ({ db, settings }, { map }, request): Promise<Subscribed> => ({
      subscriptions: await listSubscriptions(db, (await getSavedMap(db, map)).id),
      notes: obstaclesIn(settings, originOf(request)),
    }),
  }),
  route({
    method: "post",
    path: "/api/maps/{map}/subscriptions",
    summary: "Subscribe addresses to a saved map's digests",
    params,
    body: subscribing,
    async handle(context, { map }, request, response): Promise<Subscribed> {
      const { addresses, areas, every, private: isPrivate } = validate(subscribing, request.body, "The request");
      const subscribers = addresses.map((address) => ({ address, areas }));
      const wish = { subscribers, every, isPrivate, origin: originOf(request) };
      return subscribe(context, await getSavedMap(context.db, map), wish, callerOf(response));
    },
  }),
  route({
    method: "post",
    path: "/api/maps/{map}/subscriptions/table",
    summary: "Subscribe a table of areas and addresses, so that each hears of its own areas",
    takes: "multipart/form-data",
    params,
    body: byTable,
    handle: (context, { map }, request, response) =>
      withUploads(request, response, async ([file, ...others]): Promise<Subscribed> => {
        if (!file || others.length)
          throw new UsageError("Upload one table, with a column of areas and one of e-mail addresses.");
        const { every, private: isPrivate } = validate(byTable, request.body, "The request");
        const [saved, { subscribers, notes }] = [
          await getSavedMap(context.db, map),
          await readSubscribers(context.db, file),
        ];
        const done = await subscribe(
          context,
          saved,
          { subscribers, every, isPrivate, origin: originOf(request) },
          callerOf(response),
        );
        return { ...done, notes: [...notes, ...done.notes] };
      }),
  }),
  route({
    method: "post",
    path: "/api/maps/{map}/subscriptions/remove",
    summary: "Remove a subscriber",
    params,
    body: ofAddress,
    async handle({ db }, { map }, request): Promise<void> {
      const { address } = validate(ofAddress, request.body, "The request");
      if (!(await removeSubscription(db, (await getSavedMap(db, map)).id, address))) throw notSubscribed(address, map);
    },
  }),
  route({
    method: "post",
    path: "/api/maps/{map}/send",
    summary: "Send a saved map's digests now, to each subscriber who has news",
    params,
    handle: async (context, { map }) => sendDigestsNow(context, await getSavedMap(context.db, map)),
  }),
  route({
    method: "get",
    path: "/api/maps/{map}/sample",
    summary: "What a subscriber's digest looks like",
    role: "editor",
    forScreen: true,
    params: params.extend(ofAddress.shape),
    gives: "text/html",
    async handle({ db }, { map, address }, request, response): Promise<void> {
      const saved = await getSavedMap(db, map);
      const one = (await listSubscriptions(db, saved.id)).find((other) => other.address === address);
      if (!one) throw notSubscribed(address, map);
      const page = await sampleDigest(db, saved, one, originOf(request));
      response.set("content-security-policy", INERT_PAGE).send(page);
    },
  }),
  // A mail scanner opens every link, so opening this one only asks.
  ...(["get", "post"] as const).map((method) =>
    route({
      method,
      path: "/unsubscribe/{token}",
      summary: method === "get" ? "Ask a subscriber whether to stop their digest" : "Stop a subscriber's digest",
      role: "anyone",
      forScreen: true,
      params: token,
      gives: "text/html",
      async handle({ db }, { token }, _, response): Promise<void> {
        const one = await findByToken(db, token);
        if (one && method === "post") await markUnsubscribed(db, one.id);
        // With no referrer, a browser gives a form's origin as null, and the post would be refused.
        response.set("referrer-policy", "same-origin").send(await unsubscribingPage(db, one, method === "post"));
      },
    }),
  ),
];

function notSubscribed(address: string, map: string): NotFoundError {
  return new NotFoundError(`${address} is not subscribed to ${map}.`);
}

async function unsubscribingPage(sql: Sql, one: Subscription | undefined, isDone: boolean): Promise<string> {
  const what = one && `“${escaped((await getSavedMap(sql, one.mapId)).name)}” to ${escaped(one.address)}`;
  const body = !one
    ? "<p>This digest has ended, and nothing more is sent.</p>"
    : isDone || one.unsubscribedAt
      ? `<p>We no longer send ${what}.</p>`
      : `<form method="post"><p>Stop sending ${what}?</p><button style="font:inherit;padding:8px 16px">Unsubscribe</button></form>`;
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Unsubscribe</title>
<main style="font:17px/1.5 sans-serif;max-width:32rem;margin:4rem auto;padding:0 1rem"><h1>Unsubscribe</h1>${body}</main>`;
}
