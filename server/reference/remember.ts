import { isNamesake } from "../model/town/kept.ts";
import { fileOf, mayGiveDoors, type Overrides, type ReferenceLayer } from "../model/town/reference.ts";
import { overlay } from "./meanings.ts";
import type { Column } from "./profile-columns.ts";

export type Remembered = Omit<ReferenceLayer, "entries">;

/** The encoding and the coordinate system that were given for the stored copy of a file. */
export function readingOf(file: string, stored: Remembered[] = []): Pick<Overrides, "crs" | "encoding"> {
  const copies = stored.filter((layer) => isNamesake(fileOf(layer), file));
  return Object.assign({}, ...copies.map(({ said }) => said));
}

/**
 * How to read a layer: as the user now says, and otherwise as its stored copy was read, so long as that copy's columns
 * are all there and the role is the same. `said` is the part of this that came from a person.
 */
export function withRemembered(
  given: Overrides,
  name: string,
  profile: Column[],
  stored: Remembered[] = [],
): { overrides: Overrides; said?: Overrides } {
  const present = new Set(profile.map((column) => column.name.toLowerCase()));
  const hasDoors = given.columns?.number || given.columns?.address;
  const before = stored.find(
    (layer) =>
      // A file of one table may have gained others.
      (isCopyOf(layer, name) || isCopyOf(layer, name.replace(/#.*/, ""))) &&
      (given.role ? given.role === layer.role : !hasDoors || mayGiveDoors(layer.role)) &&
      (layer.said || Object.keys(layer.columns).length) &&
      Object.values(layer.columns).every((column) => present.has(column.toLowerCase())),
  );
  const role = given.role ?? before?.said?.role;
  const columns = overlay(before?.said?.columns ?? {}, given.columns ?? {});
  const title = given.name ?? before?.said?.name;
  const said = { ...given, role, name: title, columns: Object.keys(columns).length ? columns : undefined };
  return {
    overrides: { ...given, name: title, role: role ?? before?.role, columns: overlay(before?.columns ?? {}, columns) },
    said: Object.values(said).some(Boolean) ? said : undefined,
  };
}

/** Whether a stored layer has this name, but for a number that its file was given. */
export function isCopyOf(layer: Remembered, name: string): boolean {
  const table = layer.name.slice(fileOf(layer).length);
  return name.endsWith(table) && isNamesake(fileOf(layer), name.slice(0, name.length - table.length));
}
