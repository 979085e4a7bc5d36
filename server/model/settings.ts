import { z } from "zod";
import { validate } from "../lib/validate.ts";
import { WEBHOOK_FORMATS } from "./source/alert.ts";

const commaList = z
  .string()
  .default("")
  .transform((text) => text.split(/[\s,]+/).filter(Boolean));

function urlLike(protocol: RegExp, example: string): z.ZodOptional<z.ZodURL> {
  return z.url({ protocol, error: `must be a URL such as ${example}` }).optional();
}

/** Other programs read these too, so one that geoglean cannot use is a fault only when a request would need it. */
const usualProxy = z
  .string()
  .transform((text) => (text.includes("://") ? text : `http://${text}`))
  .optional();

/** A group's name may have spaces in it. */
const groupList = z
  .string()
  .default("")
  .transform((text) => text.split(",").flatMap((name) => name.trim() || []));

const issuer = z
  .string()
  .refine(
    (url) => URL.canParse(url) && /^(https:|http:\/\/(localhost|127\.0\.0\.1)(:\d+)?(\/|$))/.test(url),
    "must be an https URL such as https://login.microsoftonline.com/TENANT/v2.0",
  )
  // Any organisation could then give its own people our roles.
  .refine(
    (url) => !/^https:\/\/login\.[^/]+\/(common|organizations|consumers)\b/i.test(url),
    "must name your own tenant's id, not one that all organisations share",
  )
  // The library checks a provider's name for itself only against an address that is not its document's.
  .transform((url) => url.replace(/\/\.well-known\/openid-configuration\/?$/, ""));

export const environment = z.object({
  DATABASE_URL: z
    .string()
    .refine(
      // A socket's URL has a user but no host, which only PostgreSQL allows.
      (url) => /^postgres(ql)?:\/\//.test(url) && URL.canParse(url.replace("@/", "@socket/")),
      "must be a URL such as postgres://user:password@host/database, with any / ? or # in the password percent-encoded",
    )
    .optional(),
  GEOGLEAN_DATA: z.string().optional(),
  GEOGLEAN_BASE_URL: z
    .string()
    .refine(
      (url) => URL.canParse(url) && /^https?:\/\/[^/@?#]+(\/[\w.~-]+)*\/?$/i.test(url),
      "must be the address that people open, such as https://gis.example.org/geoglean",
    )
    .transform((url) => new URL(url).href.replace(/\/$/, ""))
    .optional(),
  GEOGLEAN_PROXY_HOPS: z.coerce.number().int().min(0).max(10).optional(),
  GEOGLEAN_OIDC_ISSUER: issuer.optional(),
  GEOGLEAN_OIDC_CLIENT_ID: z.string().optional(),
  GEOGLEAN_OIDC_CLIENT_SECRET: z.string().optional(),
  GEOGLEAN_OIDC_ADMINS: groupList,
  GEOGLEAN_OIDC_EDITORS: groupList,
  GEOGLEAN_OIDC_VIEWERS: groupList,
  GEOGLEAN_OIDC_CLAIMS: commaList.transform((names) => (names.length ? names : ["groups", "roles"])),
  GEOGLEAN_OIDC_SCOPE: commaList.transform((more) => [...new Set(["openid", "profile", "email", ...more])].join(" ")),
  GEOGLEAN_LOG_FORMAT: z.enum(["text", "json"]).default("text"),
  GEOGLEAN_DEBUG: z.string().optional(),
  GEOGLEAN_ALLOW_HOSTS: commaList,
  GEOGLEAN_CONTACT: z
    .string()
    .regex(/^[ -~]+$/, "must be an e-mail address or URL in plain ASCII")
    .optional(),
  GEOGLEAN_PROXY: urlLike(/^https?$/, "http://proxy.example.org:3128"),
  HTTPS_PROXY: usualProxy,
  HTTP_PROXY: usualProxy,
  NO_PROXY: commaList,
  GEOGLEAN_CHROMIUM: z.string().optional(),
  GEOGLEAN_OCR_LANGUAGES: z
    .string()
    .regex(/^[a-z_]+([\s,+]+[a-z_]+)*$/i, "must be Tesseract's codes for languages, such as eng,spa")
    .default("eng")
    .transform((text) => text.toLowerCase().split(/[\s,+]+/)),
  GEOGLEAN_WEBHOOK: urlLike(/^https?$/, "https://chat.example.org/hook"),
  GEOGLEAN_WEBHOOK_FORMAT: z.enum(WEBHOOK_FORMATS).optional(),
  GEOGLEAN_SMTP_URL: urlLike(/^smtps?$/, "smtps://user:password@mail.example.org"),
  GEOGLEAN_SMTP_TOKEN_URL: urlLike(/^https?$/, "https://login.microsoftonline.com/TENANT/oauth2/v2.0/token"),
  GEOGLEAN_SMTP_CLIENT_ID: z.string().optional(),
  GEOGLEAN_SMTP_CLIENT_SECRET: z.string().optional(),
  GEOGLEAN_SMTP_REFRESH_TOKEN: z.string().optional(),
  GEOGLEAN_SMTP_SCOPE: z.string().optional(),
  GEOGLEAN_MAIL_FROM: z.string().default("geoglean@localhost"),
  GEOGLEAN_MAIL_TO: commaList,
  GEOGLEAN_MAIL_DOMAINS: commaList,
  GEOGLEAN_IMAGERY_URL: z
    .string()
    .regex(/^https:\/\/(?=.*\{z\})(?=.*\{x\})(?=.*\{y\})/, "must be an https URL with {z}, {x} and {y} in it")
    .optional(),
  GEOGLEAN_IMAGERY_MAX_ZOOM: z.coerce.number().int().min(0).max(24).default(18),
  GEOGLEAN_IMAGERY_CREDIT: z.string().default(""),
  GEOGLEAN_LEASE_SECONDS: z.coerce.number().min(1).max(600).default(30),
});

const wholeEnvironment = environment.superRefine((given, context) => {
  if (!given.GEOGLEAN_OIDC_ISSUER) return;
  const needs = (name: string, what = ""): void =>
    context.addIssue({ code: "custom", path: [name], message: `must be set${what}, for single sign-on` });
  for (const name of ["GEOGLEAN_BASE_URL", "GEOGLEAN_OIDC_CLIENT_ID", "GEOGLEAN_OIDC_CLIENT_SECRET"] as const)
    if (!given[name]) needs(name);
  if (![given.GEOGLEAN_OIDC_ADMINS, given.GEOGLEAN_OIDC_EDITORS, given.GEOGLEAN_OIDC_VIEWERS].flat().length)
    needs("GEOGLEAN_OIDC_VIEWERS", ", or the editors' or admins' groups");
});

export type Settings = z.output<typeof environment> & {
  /** The `GEOGLEAN_SECRET_…` variables, the only ones that a source may quote. */
  secrets: Map<string, string>;
  /** `GEOGLEAN_…` variables that mean nothing, and may be misspelt. */
  unknown: string[];
};

export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const inLowerCase = { HTTPS_PROXY: env.https_proxy, HTTP_PROXY: env.http_proxy, NO_PROXY: env.no_proxy };
  const given = [...Object.entries(env), ...Object.entries(inLowerCase)].filter((entry): entry is [string, string] =>
    Boolean(entry[1]),
  );
  return {
    ...validate(wholeEnvironment, Object.fromEntries(given), "The environment"),
    secrets: new Map(given.filter(([name]) => name.startsWith("GEOGLEAN_SECRET_"))),
    unknown: given
      .map(([name]) => name)
      .filter((name) => /^GEOGLEAN_(?!SECRET_)/.test(name) && !(name in environment.shape)),
  };
}
