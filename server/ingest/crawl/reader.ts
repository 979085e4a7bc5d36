import { LRUCache } from "lru-cache";
import { digest } from "../../lib/digest.ts";
import type { Run } from "../../model/source/run.ts";
import { secretsOf } from "../../model/source/secrets.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import { listDecisions } from "../../store/features/decisions.ts";
import type { Context } from "../context.ts";
import { definitionOf, fieldsIn } from "../definition.ts";
import type { Known, ReplyReader } from "../kinds/kind.ts";
import { kindOf } from "../kinds/kinds.ts";
import { localeOf } from "../locale.ts";
import { type KeyRule, keyRuleOf } from "../publish/identity.ts";

/** All that a thread needs to read a run's pages and to locate their records. It is plain data, sent with each page. */
export interface Reader extends Known {
  settings: SourceSettings;
  extractionId: number;
  locale: string;
  /** A digest of the three above, by which a thread knows that it has compiled them already. */
  key: string;
  rule: KeyRule;
  /** These are hidden in what is read, since a site may echo them. */
  secrets: string[];
  /** The reference and the decisions, as they stood when this was opened. */
  referenceRevision?: string;
  decisionsKey: string;
}

const compiled = new LRUCache<string, ReplyReader>({ max: 100 });

export async function openReader(
  { db, settings: installation }: Pick<Context, "db" | "settings">,
  run: Run,
): Promise<Reader> {
  const { settings, extractionId } = run;
  const [definition, locale] = [await definitionOf(db, run), await localeOf(db, settings)];
  const rule = keyRuleOf(settings, fieldsIn(definition));
  return {
    settings,
    extractionId,
    locale,
    key: digest(definition, locale),
    rule,
    volatile: rule.volatile,
    country: (await readSetting(db, "town"))?.country,
    secrets: secretsOf(settings, installation.secrets),
    referenceRevision: await readSetting(db, "referenceRevision"),
    decisionsKey: digest(await listDecisions(db)),
  };
}

export async function replyReaderOf(sql: Sql, reader: Reader): Promise<ReplyReader> {
  const { key, settings, locale } = reader;
  const found =
    compiled.get(key) ?? kindOf(settings).open(settings, (await definitionOf(sql, reader)).extraction, locale);
  compiled.set(key, found);
  return found;
}

/** A run, and what its pages are read with. */
export interface Crawl {
  run: Run;
  reader: Reader;
  lastGoodRunId: number | null;
}
