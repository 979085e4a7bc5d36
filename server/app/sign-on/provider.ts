import * as openid from "openid-client";
import { HttpClient } from "../../crawl/http-client.ts";
import { GeogleanError, messageOf } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";
import { type Claims, saysGroups } from "./person.ts";

/** What the browser keeps while it is at the provider. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

const TIME_LIMIT_MS = 10_000;
/** Visitors cannot have the provider asked more often than this, and one that has gone down is soon noticed. */
const DISCOVERY_KEPT_MS = 30_000;
const discoveries = new WeakMap<Settings, { found: Promise<openid.Configuration>; until: number }>();

export function callbackOf({ GEOGLEAN_BASE_URL }: Settings): string {
  return `${GEOGLEAN_BASE_URL}/api/session/sso/callback`;
}

/** Where to send the browser. */
export async function beginSignOn(settings: Settings): Promise<{ url: string; attempt: Attempt }> {
  const attempt = {
    state: openid.randomState(),
    nonce: openid.randomNonce(),
    verifier: openid.randomPKCECodeVerifier(),
  };
  const url = openid.buildAuthorizationUrl(await discover(settings), {
    redirect_uri: callbackOf(settings),
    scope: settings.GEOGLEAN_OIDC_SCOPE,
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: await openid.calculatePKCECodeChallenge(attempt.verifier),
    code_challenge_method: "S256",
  });
  return { url: url.href, attempt };
}

/** What the provider says of the person. Some leave groups out of the token, and give them when asked. */
export async function finishSignOn(settings: Settings, query: string, attempt: Attempt): Promise<Claims> {
  const provider = await discover(settings);
  const checks = { expectedState: attempt.state, expectedNonce: attempt.nonce, pkceCodeVerifier: attempt.verifier };
  const answer = new URL(callbackOf(settings) + query);
  const tokens = await openid.authorizationCodeGrant(provider, answer, checks).catch(explain);
  // With a nonce expected, the library has insisted on an ID token.
  const claims = tokens.claims() as openid.IDToken;
  if (saysGroups(claims, settings) || !provider.serverMetadata().userinfo_endpoint) return claims;
  return { ...(await openid.fetchUserInfo(provider, tokens.access_token, claims.sub).catch(explain)), ...claims };
}

export function discover(settings: Settings): Promise<openid.Configuration> {
  const kept = discoveries.get(settings);
  if (kept && kept.until > Date.now()) return kept.found;
  const issuer = new URL(settings.GEOGLEAN_OIDC_ISSUER ?? "");
  const secret = settings.GEOGLEAN_OIDC_CLIENT_SECRET;
  // Providers disagree on how a header's secret is encoded, so it goes in the body where they take it there.
  const signIn: openid.ClientAuth = (server, ...rest) => {
    const inBody = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    (inBody ? openid.ClientSecretPost : openid.ClientSecretBasic)(secret)(server, ...rest);
  };
  const found = openid
    .discovery(issuer, settings.GEOGLEAN_OIDC_CLIENT_ID ?? "", undefined, signIn, {
      [openid.customFetch]: fetchFor(settings),
      // The settings take http only on loopback.
      execute: issuer.protocol === "http:" ? [openid.allowInsecureRequests] : [],
    })
    .catch((error) => {
      discoveries.delete(settings);
      return explain(error, " Check GEOGLEAN_OIDC_ISSUER.");
    });
  discoveries.set(settings, { found, until: Date.now() + DISCOVERY_KEPT_MS });
  return found;
}

/** Through the office's proxy. The addresses are the provider's own, which may well be on the intranet. */
function fetchFor(settings: Settings): openid.CustomFetch {
  return async (url, { body, headers }) => {
    const client = HttpClient.trusting(url, settings);
    const request = { url, headers, body: body ? String(body) : undefined, timeLimitMs: TIME_LIMIT_MS };
    const reply = await client.send(request).finally(() => client.close());
    return new Response(reply.bytes.length ? new Uint8Array(reply.bytes) : null, {
      status: reply.status,
      headers: [...reply.headers],
    });
  };
}

/** The library's own message is general. The particulars are in the provider's answer, or in the cause. */
function explain(error: unknown, cure = ""): never {
  const { cause, error: code, error_description: words } = error as Partial<openid.ResponseBodyError>;
  if (cause instanceof GeogleanError) throw cause;
  const detail = code ? `${code}: ${words ?? ""}` : cause instanceof Error ? cause.message : messageOf(error);
  const secret = code === "invalid_client" ? " Check GEOGLEAN_OIDC_CLIENT_SECRET, which may have expired." : "";
  throw new GeogleanError(`The provider's answer cannot be used (${detail.split(/\r?\n/)[0]}).${secret}${cure}`);
}
