import { z } from "zod";
import { chooseFields, grantChoices } from "../../app/layers/grants.ts";
import { openLayer } from "../../app/layers/open-layer.ts";
import type { GrantedFields, LayerGrant, NewToken } from "../../contract/access.ts";
import { faultIn, validate } from "../../lib/validate.ts";
import { NotFoundError } from "../../model/errors.ts";
import { changingLayers } from "../../store/access/layer-grants.ts";
import {
  makePrivate,
  makePublic,
  publicGrants,
  publicHistories,
  publicLayers,
} from "../../store/access/public-layers.ts";
import { addToken, listTokens, revokeToken, setTokenFields } from "../../store/access/read-tokens.ts";
import { actorOf, type Route, route } from "../http/route.ts";
import { describeChange } from "./audit.ts";
import { hashOfToken, newToken } from "./token-text.ts";

const tokenName = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}@._+' -]{0,99}$/u, "must be up to 100 letters, digits, spaces or @ . _ + ' -");
const fields = z.array(z.string()).max(1000);
const fieldChoice = z.strictObject({
  fields: fields.optional().describe("By default, those that it has, or for a new grant all that do not look personal"),
});
const tokenRequest = z.strictObject({
  name: tokenName,
  layers: z.array(z.string()).min(1).max(1000).optional(),
  fields: z.record(z.string(), fields).optional().describe("By layer. By default, all that do not look personal"),
});
const layerParams = z.object({ layer: z.string() });

const routes: Route[] = [
  route({ method: "get", path: "/api/tokens", summary: "Every read token", handle: ({ db }) => listTokens(db) }),
  route({
    method: "post",
    path: "/api/tokens",
    summary: "Make a read token, for all that a viewer may read or for some fields of the given layers",
    body: tokenRequest,
    async handle({ db }, _, request, response): Promise<NewToken> {
      const { name, layers = null, fields: named = {} } = validate(tokenRequest, request.body, "The token");
      const stray = Object.keys(named).find((layer) => !layers?.includes(layer));
      if (stray) throw faultIn("fields", `Fields are given for ${stray}, which is not among the token's layers.`);
      const token = newToken();
      return changingLayers(db, async (tx) => {
        const chosen: [string, GrantedFields][] = [];
        for (const layer of layers ?? []) {
          const asked = Object.hasOwn(named, layer) ? named[layer] : undefined;
          chosen.push([layer, await chooseFields(tx, await openLayer({ db: tx }, layer), asked)]);
        }
        const byLayer = (part: keyof GrantedFields): Record<string, string[]> =>
          Object.fromEntries(chosen.map(([layer, grant]) => [layer, grant[part]]));
        const made = { name, layers, fields: byLayer("fields"), createdBy: actorOf(response) };
        return { ...(await addToken(tx, hashOfToken(token), made)), token, privateFields: byLayer("privateFields") };
      });
    },
  }),
  route({
    method: "post",
    path: "/api/tokens/{name}/layers/{layer}",
    summary: "Choose the fields that a token reads of one of its layers",
    params: z.object({ name: z.string(), ...layerParams.shape }),
    body: fieldChoice,
    handle: ({ db }, { name, layer }, request) =>
      changingLayers(db, async (tx) => {
        const token = (await listTokens(tx)).find((one) => one.name.toLowerCase() === name.toLowerCase());
        if (!token?.layers?.includes(layer))
          throw new NotFoundError(`No token named "${name}" names the layer ${layer}.`);
        const named = validate(fieldChoice, request.body, "The grant").fields;
        const chosen = await chooseFields(tx, await openLayer({ db: tx }, layer), named, token.fields[layer]);
        await setTokenFields(tx, token.name, { ...token.fields, [layer]: chosen.fields });
        return chosen;
      }),
  }),
  route({
    method: "post",
    path: "/api/tokens/{name}/revoke",
    summary: "Revoke a read token",
    params: z.object({ name: z.string() }),
    handle: ({ db }, { name }) => revokeToken(db, name),
  }),
  route({
    method: "get",
    path: "/api/public-layers",
    summary: "The names of the layers that anyone may read",
    role: "viewer",
    handle: ({ db }) => publicLayers(db),
  }),
  route({
    method: "get",
    path: "/api/public-histories",
    summary: "The names of the public layers that anyone may read as of an earlier date",
    role: "anyone",
    handle: ({ db }) => publicHistories(db),
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/grant",
    summary: "The fields that a grant may name, which of them look personal, and which are public",
    role: "viewer",
    params: layerParams,
    handle: async (context, { layer }): Promise<LayerGrant> => ({
      choices: await grantChoices(context.db, await openLayer(context, layer)),
      publicFields: (await publicGrants(context.db)).get(layer) ?? null,
    }),
  }),
  route({
    method: "post",
    path: "/api/layers/{layer}/public",
    summary: "Make a layer public, with some of its fields. Its history is too only with `history`",
    params: layerParams.extend({ history: z.stringbool().default(false) }),
    body: fieldChoice,
    handle: ({ db }, { layer, history }, request, response) =>
      changingLayers(db, async (tx) => {
        const named = validate(fieldChoice, request.body ?? {}, "The grant").fields;
        const chosen = await chooseFields(
          tx,
          await openLayer({ db: tx }, layer),
          named,
          (await publicGrants(tx)).get(layer),
        );
        await makePublic(tx, layer, history, chosen.fields);
        describeChange(response, "Make a layer public", { history: String(history), fields: chosen.fields.join(", ") });
        return chosen;
      }),
  }),
  route({
    method: "post",
    path: "/api/layers/{layer}/private",
    summary: "Make a layer private",
    params: layerParams,
    handle: async (context, { layer }) => makePrivate(context.db, (await openLayer(context, layer)).name),
  }),
];

export const grantRoutes: Route[] = routes.map((given) => ({ role: "admin", ...given }));
