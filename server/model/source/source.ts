import { CronExpressionParser } from "cron-parser";
import { z } from "zod";
import { MAX_BLUR_METRES } from "../town/geocoding.ts";
import { WEBHOOK_FORMATS } from "./alert.ts";
import { crawlKeys } from "./crawl-keys.ts";
import type { FileAccount } from "./file-account.ts";
import { conditionText } from "./link.ts";

/** Names go into URLs and file names. */
const name = z
  .string()
  .normalize()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_ -]{0,62}$/u, "must be up to 63 letters, digits, spaces, hyphens or underscores");
const webUrl = z.url({ protocol: /^https?$/, error: "must be an address that begins with http:// or https://" });
const share = z.number().min(0).max(1);

/** People write one item without the brackets. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(item).min(1).max(1000));
}

function acceptedBy(read: (text: string) => unknown, message: string): z.ZodString {
  return z.string().refine((text) => {
    try {
      return Boolean(read(text));
    } catch {
      return false;
    }
  }, message);
}

const area = z.union(
  [
    z.string(),
    z.strictObject({
      lon: z.number().min(-180).max(180),
      lat: z.number().min(-90).max(90),
      radiusMetres: z.number().positive(),
    }),
  ],
  "must be a district's name, or lon, lat and radiusMetres",
);

/** Everything in a source but its wrapper or ontology. */
export const sourceSettings = z.strictObject({
  name,
  layer: name.optional(),
  start: listOf(webUrl),
  data: webUrl.optional(),
  where: listOf(conditionText).optional(),
  table: z.coerce.string().optional(),
  crs: z.coerce.string().optional(),
  encoding: z.string().optional(),
  address: listOf(z.string()).optional(),
  key: listOf(z.string()).optional(),
  volatile: listOf(z.string()).optional(),
  blurMetres: z.int().min(0).max(MAX_BLUR_METRES).optional(),
  locale: acceptedBy((tag) => new Intl.Locale(tag), "must be a locale such as en-US or pt-BR").optional(),
  schedule: acceptedBy(
    (cron) => cron.trim().split(/\s+/).length === 5 && CronExpressionParser.parse(cron).next(),
    'must be five cron fields, such as "0 3 * * *" for 03:00 every day',
  ).optional(),
  timezone: acceptedBy(
    (timeZone) => new Intl.DateTimeFormat("en", { timeZone }),
    "must be a time zone such as America/New_York",
  ).optional(),
  delayMs: z.int().min(0).max(3_600_000).default(1000),
  maxPages: z.int().min(1).max(200_000).default(5000),
  keepPagesDays: z.int().min(0).max(36_500).default(90),
  archive: z.boolean().default(false),
  ...crawlKeys,
  gate: z
    .strictObject({
      records: share.default(0.3),
      fill: share.default(0.3),
      matchRate: share.default(0.3),
      ids: share.default(0.5),
      moved: share.default(0.5),
      slack: z.int().min(0).default(2),
    })
    .prefault({}),
  repair: z.boolean().default(true),
  notify: z
    .strictObject({
      webhook: z.string().optional(),
      format: z.enum(WEBHOOK_FORMATS).optional(),
      email: listOf(z.email()).optional(),
      area: area.optional(),
    })
    .prefault({}),
});

/** The columns of an imported file that locate a row and identify it. */
export interface ImportedColumns {
  address: string[];
  key: string[];
  /** The fields that were added to hold the file's own points. */
  point?: readonly [lon: string, lat: string];
  /** Those points stand beside addresses in a table, and count only where they agree with them. */
  isWeighed?: true;
  /** Rows have lines or polygons, which say where they are if their addresses do not. */
  hasShapes?: true;
}

/** How a file was read, which holds for the next one too. */
export interface FileReading {
  table?: string;
  encoding?: string;
  crs?: string;
}

/** What a source has in place of a site. */
export interface ImportedFile {
  file: string;
  rows: number;
  columns: ImportedColumns;
  reading?: FileReading;
  account?: FileAccount;
  /** The hashes of the saved pages that hold its rows. */
  pages: string[];
}

export type SourceSettings = z.output<typeof sourceSettings> & { imported?: ImportedFile };

// What was stored has been checked, and some checks are slow. Keys that a later release added still get their defaults.
const checked = z.string().optional();
const stored = z.object({
  ...sourceSettings.shape,
  start: z.array(z.string()),
  locale: checked,
  schedule: checked,
  timezone: checked,
  imported: z.custom<ImportedFile>().optional(),
});

/** A row of the database, with its settings as this release has them. */
export function withSettingsRead<Row extends { settings: SourceSettings }>(row: Row): Row {
  return { ...row, settings: stored.parse(row.settings) };
}

export type Area = z.output<typeof area>;

/** One setting that differs. */
export interface Difference {
  /** Such as `schedule` or `gate.records`. `fields` and `wrapper` stand for how pages are read. */
  path: string;
  from?: unknown;
  to?: unknown;
}

/** What a source was before a change. */
export interface ReplacedDefinition {
  id: number;
  settings: SourceSettings;
  extractionId: number;
  replacedBy: string;
  replacedAt: Date;
}

export interface StoredExtraction {
  version: number;
  origin: "given" | "repaired";
  current: boolean;
  createdAt: Date;
  definition: unknown;
}
