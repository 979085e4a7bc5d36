import { useMemo } from "react";
import { useLocation, useSearch } from "wouter";
import type { Grouping } from "../../server/model/layer/tiles.ts";
import type { BackgroundChoice } from "../parts/background.ts";

/** All that the map shows. It lives in the URL's query, and MapLibre keeps the camera in its fragment. */
export interface View {
  /** The layers that are switched on. Left out, all are. */
  layers?: string[];
  /** The layer whose controls, table and feature are open. */
  layer?: string;
  feature?: string;
  /** The pins under the last click, each as `LAYER/ID` or `LAYER/ID/PART`, where they hold several features. */
  stack: string[];
  q?: string;
  district: string[];
  polygon?: string;
  /** The files of the sets of areas that are drawn. */
  areas: string[];
  asOf?: string;
  /** The day that the changes are listed from, while their panel is open. */
  since?: string;
  /** Which rows the table has, while it is open. */
  table?: "all" | "pinned" | "unpinned" | "visible";
  /** A column, with a minus before it for descending. */
  sort?: string;
  /** What the time slider moves through, while it is open: `crawls`, or a column. */
  time?: string;
  /** Set while the abutters' panel is open. */
  abutters?: AbutterView;
  background: BackgroundChoice;
  looks: Map<string, Look>;
}

export interface AbutterView {
  /** As `abuttersOf` writes it. */
  subject: string;
  within?: string;
  add: string[];
  drop: string[];
}

/** One layer's own part of the view. */
export interface Look {
  where: string[];
  colour?: string;
  show?: Show;
  /** Set while it has one row for each business. */
  merged?: string;
  /** Another layer, a distance from it, and conditions on its features. */
  near?: string;
  within?: string;
  nearWhere: string[];
}

/** With `pins`, a feature that has a line or polygon of its own is drawn as that. With `lots`, any that has a lot is too. */
export type Show = Grouping | "lots";

export type Change = Record<string, string | string[] | undefined>;

export const NO_FILTERS: Change = { q: undefined, district: undefined, polygon: undefined };
export const NO_SELECTION: Change = { feature: undefined, stack: undefined };

const TABLES = ["all", "pinned", "unpinned", "visible"] as const;
const SHOWS: Show[] = ["pins", "lots", "clusters", "heat"];
const PLAIN_MAP = "none";

/** The view, and a way to set or remove some of the URL's parameters. */
export function useView(): [View, (change: Change) => void] {
  const [path, navigate] = useLocation();
  const search = useSearch();
  // biome-ignore lint/correctness/useExhaustiveDependencies: wouter's copy is decoded, which would spoil a value with a % in it.
  const view = useMemo(() => readView(new URLSearchParams(location.search)), [search]);
  return [view, (change) => navigate(path + changedAddress(change), { replace: true })];
}

/** The present query and fragment, with a change. */
export function changedAddress(change: Change): string {
  const query = new URLSearchParams(location.search);
  for (const [name, values] of Object.entries(change)) {
    query.delete(name);
    for (const value of [values ?? []].flat()) query.append(name, value);
  }
  return (query.size ? `?${query}` : "") + location.hash;
}

export function lookChange(layer: string, look: Partial<Look>): Change {
  return Object.fromEntries(Object.entries(look).map(([part, value]) => [`${part}.${layer}`, value]));
}

/** A merged view has other columns and other ids, so what names those is cleared. */
export function mergedChange(layer: string, isOn: boolean): Change {
  const look = lookChange(layer, { merged: isOn ? "yes" : undefined, where: undefined, colour: undefined });
  return { ...look, ...NO_SELECTION, sort: undefined, time: undefined };
}

export function backgroundChange({ name, opacity = 1 }: BackgroundChoice): Change {
  return { background: name === null ? PLAIN_MAP : name, opacity: opacity < 1 ? String(opacity) : undefined };
}

/** The table's order and the time slider's column belong to the layer that was open. */
export function openChange(view: View, layer: string | undefined): Change {
  if (layer === view.layer) return {};
  return { layer, feature: undefined, sort: undefined, time: view.time && "crawls" };
}

function readView(query: URLSearchParams): View {
  const one = (name: string): string | undefined => query.get(name) || undefined;
  const styled = [...query.keys()].flatMap(
    (key) => /^(?:where|colour|show|merged|near|within)\.(.+)/.exec(key)?.[1] ?? [],
  );
  const lookOf = (layer: string): Look => ({
    where: query.getAll(`where.${layer}`),
    colour: one(`colour.${layer}`),
    show: SHOWS.find((show) => show === one(`show.${layer}`)),
    merged: one(`merged.${layer}`),
    near: one(`near.${layer}`),
    within: one(`within.${layer}`),
    nearWhere: query.getAll(`nearWhere.${layer}`),
  });
  const subject = one("abutters");
  const opacity = Number(one("opacity"));
  return {
    layers: query.has("layers") ? query.getAll("layers").flatMap((names) => names.split(",")) : undefined,
    layer: one("layer"),
    feature: one("feature"),
    stack: query.getAll("stack"),
    q: one("q"),
    district: query.getAll("district"),
    polygon: one("polygon"),
    areas: query.getAll("areas"),
    asOf: one("asOf"),
    since: one("since"),
    table: TABLES.find((rows) => rows === one("table")),
    sort: one("sort"),
    time: one("time"),
    abutters: subject
      ? { subject, within: one("within"), add: query.getAll("add"), drop: query.getAll("drop") }
      : undefined,
    background: {
      name: one("background") === PLAIN_MAP ? null : one("background"),
      opacity: opacity >= 0 && opacity < 1 ? opacity : undefined,
    },
    looks: new Map(styled.map((layer) => [layer, lookOf(layer)])),
  };
}
