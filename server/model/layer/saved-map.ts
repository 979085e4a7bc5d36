export const DIGEST_PERIODS = ["day", "week"] as const;
export type DigestPeriod = (typeof DIGEST_PERIODS)[number];

/** A view of the map under a name. */
export interface SavedMap {
  id: number;
  name: string;
  /** The query and the fragment of its address, such as `layers=permits&district=3#15/42.3/-71.1`. */
  view: string;
  layers: string[];
  savedBy: string;
  savedAt: Date;
}

/**
 * What a subscriber may be told. `staff` is an address of the office's own, and is told all. `public` is told what a
 * visitor could read that day, and `granted` the fields that an admin agreed to.
 */
export type Audience = "staff" | "public" | "granted";

export interface Subscription {
  id: number;
  mapId: number;
  address: string;
  areas: string[];
  every: DigestPeriod;
  audience: Audience;
  granted: string[];
  dueAt: Date;
  sentAt: Date | null;
  /** Why its last digest was not sent. It is tried again. */
  error: string | null;
  addedBy: string;
  unsubscribedAt: Date | null;
}

export function partsOfView(view: string): { query: URLSearchParams; fragment: string } {
  const [query, fragment] = view.split("#");
  return { query: new URLSearchParams(query), fragment: fragment ? `#${fragment}` : "" };
}

/** A layer's own parameters are named `PARAMETER.LAYER`, and some others have a layer's name in their value. */
export function withLayerRenamed(view: string, from: string, to: string): string {
  const { query, fragment } = partsOfView(view);
  const renamed = (name: string): string => (name === from ? to : name);
  const entries = [...query].map(([key, value]): [string, string] => {
    const [parameter = "", layer] = key.split(".");
    const namesLayers = ["layers", "layer", "near"].includes(parameter);
    return [
      layer === undefined ? key : `${parameter}.${renamed(layer)}`,
      namesLayers ? value.split(",").map(renamed).join() : value,
    ];
  });
  return new URLSearchParams(entries) + fragment;
}
