import type { CookieOptions, Request, Response } from "express";
import { z } from "zod";
import { type Claims, groupsIn, hasTooManyGroups, personOf } from "../../app/sign-on/person.ts";
import type { SignOnFault } from "../../contract/access.ts";
import { printable } from "../../lib/printable.ts";
import { messageOf, NotFoundError } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";
import { putProvidedAccount } from "../../store/access/accounts.ts";
import { appendAudit } from "../../store/access/audit-log.ts";
import { type ApiContext, type Route, route } from "../http/route.ts";
import { basePathOf } from "./address.ts";
import { startSession } from "./sessions.ts";

const START = "/api/session/sso";
/** A cookie for each attempt, since several tabs may be at the provider at once. */
const COOKIE = "geoglean-sso-";
const ATTEMPT_MS = 15 * 60_000;
const GROUPS_LOGGED = 20;

/** A screen of the app. It follows the base URL, so it can lead to no other site. A cookie must have room for it. */
const screen = z.string().startsWith("/").max(2000).catch("/");
const keptAttempt = z.object({ state: z.string(), nonce: z.string(), verifier: z.string(), to: screen });

export const signOnRoutes: Route[] = [
  route({
    method: "get",
    path: START,
    summary: "Send the browser to the office's sign-in",
    role: "anyone",
    forScreen: true,
    params: z.object({ to: screen }),
    async handle({ settings, log }, { to }, _, response): Promise<void> {
      const { beginSignOn } = await providerOf(settings);
      try {
        const { url, attempt } = await beginSignOn(settings);
        const kept = Buffer.from(JSON.stringify({ ...attempt, to })).toString("base64url");
        response.cookie(COOKIE + attempt.state, kept, { ...cookieOf(settings), maxAge: ATTEMPT_MS }).redirect(url);
      } catch (error) {
        log(`Single sign-on cannot begin. ${printable(messageOf(error))}`);
        response.redirect(addressOf(settings, to, "unreachable"));
      }
    },
  }),
  route({
    method: "get",
    path: `${START}/callback`,
    summary: "Sign in as whom the office's provider names",
    role: "anyone",
    forScreen: true,
    async handle(context, _, request, response): Promise<void> {
      const { settings, log } = context;
      const { finishSignOn } = await providerOf(settings);
      const attempt = attemptOf(request);
      if (!attempt || !request.session) return response.redirect(addressOf(settings, "/", "expired"));
      response.clearCookie(COOKIE + attempt.state, cookieOf(settings));
      const fault = await finishSignOn(settings, request.url.replace(/^[^?]*/, ""), attempt).then(
        (claims) => letIn(context, claims, request, response),
        (error): SignOnFault => {
          log(`A single sign-on from ${request.ip} failed. ${printable(messageOf(error))}`);
          return request.query.error === "access_denied" ? "denied" : "failed";
        },
      );
      response.redirect(addressOf(settings, attempt.to, fault));
    },
  }),
];

async function letIn(
  { db, settings, log }: ApiContext,
  claims: Claims,
  request: Request,
  response: Response,
): Promise<SignOnFault | undefined> {
  const person = personOf(claims, settings);
  const account = await putProvidedAccount(db, person);
  await appendAudit(db, {
    actor: account?.name ?? "visitor",
    address: request.ip ?? "",
    action: account ? "Sign in by single sign-on" : "Be refused by single sign-on",
    path: request.path,
    details: { name: person.name, role: person.role ?? "none" },
  });
  if (account) return startSession(request, response, account).then(() => undefined);
  const isOverage = hasTooManyGroups(claims);
  const groups = groupsIn(claims, settings).slice(0, GROUPS_LOGGED).join(", ");
  const why = isOverage
    ? "The provider left their groups out, as too many. Have it send only those assigned to this application, or app roles."
    : `The provider gave ${groups ? `the groups ${groups}` : "no groups. Check GEOGLEAN_OIDC_CLAIMS and GEOGLEAN_OIDC_SCOPE"}.`;
  log(printable(`${person.name} has no role, and was refused. ${why}`));
  return isOverage ? "too-many-groups" : "no-role";
}

/** Only the browser that began an attempt has its cookie. */
function attemptOf(request: Request): z.output<typeof keptAttempt> | undefined {
  const name = `${COOKIE}${request.query.state}=`;
  const cookie = request
    .get("cookie")
    ?.split(/; */)
    .find((one) => one.startsWith(name));
  try {
    return keptAttempt.parse(JSON.parse(Buffer.from(cookie?.slice(name.length) ?? "", "base64url").toString()));
  } catch {
    return undefined;
  }
}

function cookieOf({ GEOGLEAN_BASE_URL: base }: Settings): CookieOptions {
  return { path: basePathOf(base) + START, httpOnly: true, sameSite: "lax", secure: base?.startsWith("https:") };
}

function addressOf({ GEOGLEAN_BASE_URL }: Settings, to: string, fault?: SignOnFault): string {
  const url = new URL(GEOGLEAN_BASE_URL + to);
  if (fault) url.searchParams.set("sso", fault);
  return url.href;
}

async function providerOf({ GEOGLEAN_OIDC_ISSUER }: Settings): Promise<typeof import("../../app/sign-on/provider.ts")> {
  if (!GEOGLEAN_OIDC_ISSUER) throw new NotFoundError("This server has no single sign-on. Use a name and a password.");
  return import("../../app/sign-on/provider.ts");
}
