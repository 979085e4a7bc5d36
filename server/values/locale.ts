import { UsageError } from "../model/errors.ts";

export const DEFAULT_LOCALE = "en-US";

/** Works something out once for each locale, on first use: `Intl` is slow to start. */
export function perLocale<T>(make: (locale: Intl.Locale) => T): (locale: string) => T {
  const made = new Map<string, T>();
  return (locale) => {
    if (!made.has(locale)) made.set(locale, make(parseLocale(locale)));
    return made.get(locale) as T;
  };
}

export function parseLocale(tag: string): Intl.Locale {
  try {
    const locale = new Intl.Locale(tag.replaceAll("_", "-"));
    if (Intl.NumberFormat.supportedLocalesOf(locale.baseName).length) return locale;
  } catch {
    // A malformed tag gets the same advice as an unknown one.
  }
  throw new UsageError(`"${tag}" is not a known locale. Give a language and a country, such as en-US or pt-BR.`);
}

/** The locale of a country's main language. */
export function localeIn(country: string): string {
  const locale = `${new Intl.Locale(`und-${country}`).maximize().language}-${country}`;
  return Intl.NumberFormat.supportedLocalesOf(locale).length ? locale : DEFAULT_LOCALE;
}
