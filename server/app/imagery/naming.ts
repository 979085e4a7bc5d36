import { parse } from "node:path";
import { NeedsPersonError } from "../../model/errors.ts";
import type { Bounds } from "../../model/layer/bounds.ts";
import type { Orthophoto, StoredImagery, TileService } from "../../model/town/imagery.ts";
import { freeName, isNamesake } from "../../model/town/kept.ts";
import { isAmong } from "../../model/town/town.ts";
import { MAX_NAME_LENGTH, RESERVED_NAMES } from "./catalogue.ts";

const MIN_SHARE_COVERED = 0.75;
const MAX_TIMES_COARSER = 3;

export interface Naming {
  /** The user's name for it. */
  name?: string;
  /** What it is called if they gave none. */
  title: string;
  /** Take the name even from imagery of which this is no newer copy. */
  replace?: boolean;
}

/**
 * The name to store new imagery under. A newer copy takes its namesake's place. Anything else gets a numbered name or,
 * if the user chose the name, waits for them to say so.
 */
export function nameAmong(stored: StoredImagery[], added: Orthophoto | TileService, naming: Naming): string {
  const { name, replace } = naming;
  const title = usableName(naming.title);
  const namesakes = stored.filter((one) => (name ? isAmong(name, [one.name]) : isNamesake(one.name, title)));
  const older = namesakes.find((one) => !doubtAbout(one, added) && (name || isSameService(one, added)));
  if (older || replace) return name ?? (older ?? namesakes[0])?.name ?? title;
  const taken = stored.map((one) => one.name);
  if (!name) return freeName(title, (one) => isAmong(one, taken));
  if (!namesakes[0]) return name;
  throw new NeedsPersonError(
    `${doubtAbout(namesakes[0], added)} Give it another name, or replace the stored one. Add --replace to do that.`,
  );
}

/** One file's name, or the start that the sheets of a mosaic share: `ortho_2025` of `ortho_2025_a1` and `ortho_2025_b4`. */
export function titleOfFiles(paths: string[]): string {
  const [first = [], ...others] = paths.toSorted().map((path) => parse(path).name.split(/(?=[-_ .])/));
  const differs = first.findIndex((part, at) => others.some((parts) => parts[at] !== part));
  return first.slice(0, differs > 0 ? differs : undefined).join("");
}

function usableName(title: string): string {
  const name = title
    .replace(/^[^\p{L}\p{N}]+|\p{C}/gu, "")
    .slice(0, MAX_NAME_LENGTH - " (99)".length)
    .trim();
  return name && !isAmong(name, RESERVED_NAMES) ? name : `${name} imagery`.trim();
}

function doubtAbout(before: StoredImagery, added: Orthophoto | TileService): string | undefined {
  const stored = `The stored ${before.name}`;
  if (before.kind === "orthophoto" && added.kind === "orthophoto") {
    const share = shareCovered(before.bounds, added.bounds);
    if (share < MIN_SHARE_COVERED)
      return `The new files cover ${Math.round(share * 100)}% of the stored ${before.name}.`;
    return added.pixelMetres > before.pixelMetres * MAX_TIMES_COARSER ? `${stored} is much sharper.` : undefined;
  }
  if (before.kind === "orthophoto") return `${stored} is an orthophoto, and this is a service.`;
  if (added.kind === "orthophoto") return `${stored} is a service, and this is an orthophoto.`;
  if (added.fault && !before.fault) return `${stored} has given pictures, and this service gives none. ${added.fault}`;
  const { host } = new URL(before.template);
  return host === new URL(added.template).host ? undefined : `${stored} comes from another site, ${host}.`;
}

/** One site may offer many years, all with the site's name for a title. Its key, in the query, may change. */
function isSameService(before: StoredImagery, added: Orthophoto | TileService): boolean {
  if (before.kind === "orthophoto" || added.kind === "orthophoto") return true;
  const [one, other] = [before, added].map(({ template }) => template.replace(/([?&][^=&]*(key|token))=[^&]*/gi, "$1"));
  return one === other;
}

function shareCovered([west, south, east, north]: Bounds, by: Bounds): number {
  const width = Math.min(east, by[2]) - Math.max(west, by[0]);
  const height = Math.min(north, by[3]) - Math.max(south, by[1]);
  return (Math.max(width, 0) * Math.max(height, 0)) / ((east - west) * (north - south));
}
