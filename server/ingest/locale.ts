import type { Sql } from "../store/db/database.ts";
import { readSetting } from "../store/db/settings.ts";
import { DEFAULT_LOCALE, localeIn } from "../values/locale.ts";

/** How a source writes numbers and dates: as it says, or as the town's country does. */
export async function localeOf(sql: Sql, source: { locale?: string } = {}): Promise<string> {
  if (source.locale) return source.locale;
  const country = (await readSetting(sql, "town"))?.country;
  return country ? localeIn(country) : DEFAULT_LOCALE;
}
