import { NotFoundError } from "../errors.ts";
import type { Aliases, Town } from "./reference.ts";

export const ALIAS_KINDS = ["street", "place", "town"] as const;

export type AliasKind = (typeof ALIAS_KINDS)[number];

/** The stored town with what is newly said of it. A new alias takes the place of an old one of the same name. */
export function mergeTowns(stored: Town | undefined, given: Town): Town {
  const known = stored?.country === given.country ? stored : undefined;
  const firstName = known?.firstName ?? known?.name;
  const town = {
    ...given,
    firstName: firstName === given.name ? undefined : firstName,
    region: given.region ?? known?.region,
    timezone: given.timezone ?? known?.timezone,
    parser: given.parser ?? stored?.parser,
  };
  const [old, added] = [stored?.aliases, given.aliases];
  if (!old || !added) return { ...town, aliases: old ?? added };
  const merged = (kind: "streets" | "places"): Record<string, string> => ({
    ...without(old[kind], Object.keys(added[kind] ?? {})),
    ...added[kind],
  });
  const towns = [...(old.towns ?? []).filter((name) => !isAmong(name, added.towns ?? [])), ...(added.towns ?? [])];
  return { ...town, aliases: { streets: merged("streets"), places: merged("places"), towns } };
}

/** One alias in the form in which the town holds them. A postal town's name stands for the town itself. */
export function oneAlias(kind: AliasKind, alias: string, meaning: string): Aliases {
  return kind === "town" ? { towns: [alias] } : { [`${kind}s`]: { [alias]: meaning } };
}

export function withoutAlias(town: Town, kind: AliasKind, alias: string): Town {
  const { towns = [], ...others } = town.aliases ?? {};
  if (!hasAlias(town, kind, alias)) throw new NotFoundError(`There is no ${kind} alias "${alias}".`);
  const left = kind === "town" ? towns.filter((name) => !isAmong(name, [alias])) : without(others[`${kind}s`], [alias]);
  return { ...town, aliases: { ...town.aliases, [`${kind}s`]: left } };
}

export function hasAlias({ aliases }: Town, kind: AliasKind, alias: string): boolean {
  return isAmong(alias, kind === "town" ? (aliases?.towns ?? []) : Object.keys(aliases?.[`${kind}s`] ?? {}));
}

/** Letter case and accents aside. */
export function isAmong(name: string, names: string[]): boolean {
  return names.some((other) => COLLATOR.compare(name, other) === 0);
}

const COLLATOR = new Intl.Collator("en", { sensitivity: "base" });

function without(aliases: Record<string, string> | undefined, names: string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(aliases ?? {}).filter(([alias]) => !isAmong(alias, names)));
}
