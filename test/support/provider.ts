import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

export const CLIENT = { GEOGLEAN_OIDC_CLIENT_ID: "geoglean-1.app", GEOGLEAN_OIDC_CLIENT_SECRET: "s3cr3t~with.signs+" };

const FORM = `<!doctype html><title>Office</title><form method="post"><label>User <input name="user" autofocus></label></form>`;

/**
 * A real OpenID provider. `people` has each one's claims by subject, and whoever else signs in is turned away. As Entra
 * does, it puts the claims in the ID token, unless it is `thin`.
 */
export async function startProvider(callback, people, { thin = false } = {}) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
  const provider = new Provider(url, {
    clients: [
      {
        client_id: CLIENT.GEOGLEAN_OIDC_CLIENT_ID,
        client_secret: CLIENT.GEOGLEAN_OIDC_CLIENT_SECRET,
        redirect_uris: [callback],
      },
    ],
    jwks: { keys: [key] },
    cookies: { keys: ["for tests"] },
    ttl: Object.fromEntries(["AccessToken", "Grant", "IdToken", "Interaction", "Session"].map((kind) => [kind, 600])),
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    conformIdTokenClaims: thin,
    claims: { openid: ["sub"], profile: ["preferred_username", "groups", "roles", "hasgroups"], email: ["email"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
  });
  const answer = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return answer(request, response);
    if (request.method === "GET") return response.setHeader("content-type", "text/html").end(FORM);
    const accountId = new URLSearchParams(await text(request)).get("user");
    if (!people[accountId]) return provider.interactionFinished(request, response, { error: "access_denied" });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.GEOGLEAN_OIDC_CLIENT_ID });
    grant.addOIDCScope("openid profile email");
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });
  return { url, close: () => server.close().closeAllConnections() };
}
