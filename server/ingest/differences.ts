import { isDeepStrictEqual } from "node:util";
import type { Difference, SourceSettings } from "../model/source/source.ts";
import { type Definition, fieldsIn, layerOf } from "./definition.ts";

/** The settings that are sets of other settings, each of which can be changed alone. */
const GROUPS = ["gate", "notify", "paging"];

export function differencesOf(before: Definition, after: Definition): Difference[] {
  const [old, now] = [before, after].map((side) => ({
    ...byPath(side.settings),
    layer: layerOf(side.settings),
    fields: fieldsIn(side),
  })) as Record<string, unknown>[];
  const settings = Object.keys({ ...old, ...now })
    .map((path) => ({ path, from: old?.[path], to: now?.[path] }))
    .filter(({ from, to }) => !isSame(from, to));
  return isSame(before.extraction, after.extraction) ? settings : [...settings, { path: "wrapper" }];
}

export function byPath(settings: SourceSettings): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(settings).flatMap(([key, value]) =>
      GROUPS.includes(key)
        ? Object.entries(value as object).map(([part, own]) => [`${key}.${part}`, own])
        : [[key, value]],
    ),
  );
}

/** As they would be stored. */
export function isSame(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(...([a, b].map((value) => JSON.parse(JSON.stringify(value ?? null))) as [unknown, unknown]));
}

/** Says why a definition is plainly of something else than its namesake, if it is. */
export function whyAnotherSite(before: Definition, after: Definition): string | undefined {
  const { imported, start, data } = before.settings;
  if (imported) return after.settings.imported ? undefined : `it holds the file ${imported.file}`;
  if (data && data !== after.settings.data) return `it reads another link, ${data}`;
  const [old = [], now = []] = [start, after.settings.start].map((urls) => urls.map((url) => new URL(url)));
  const share = (partOf: (url: URL) => string): boolean => old.some((a) => now.some((b) => partOf(a) === partOf(b)));
  const siteOf = ({ host }: URL): string => host.replace(/^www\./, "");
  if (!share(siteOf)) return `it reads another site, ${old[0]?.host}`;
  const [oldFields, fields] = [fieldsIn(before), fieldsIn(after)];
  const isSameList =
    share(({ pathname }) => pathname) ||
    oldFields.filter((field) => fields.includes(field)).length > oldFields.length / 2;
  return isSameList ? undefined : `it reads other fields from other pages, at ${old[0]?.host}${old[0]?.pathname}`;
}
