import type { Geometry, MultiPolygon, Polygon } from "geojson";

export const MAX_ABUTTER_METRES = 2000;
export const MAX_ABUTTERS = 10_000;

export function defaultAbutterDistance(country: string): string {
  return country === "US" ? "300 ft" : "100 m";
}

export interface Owner {
  /** With any second owner. */
  name: string;
  /** The lines of a label below the name. None where the file gives no street or box. */
  mailingAddress: string[];
  /** What was read of the owner's row, under the file's own headings. */
  columns: Record<string, string>;
}

export interface LotOutline {
  parcel: string;
  geometry: Polygon | MultiPolygon;
}

export interface Abutter extends LotOutline {
  /** From the subject's boundary to its own, to a tenth. */
  metres: number;
  /** Of the lot itself, or empty. */
  address: string;
  owners: Owner[];
  /** Set where a person added it, and it lies beyond the distance. */
  isAdded?: true;
}

export interface Abutters {
  subject: {
    label: string;
    /** Empty where it is a line or an outline of its own. */
    parcels: string[];
    geometry: Geometry;
  };
  /** As in `300 ft`. */
  within: string;
  withinMetres: number;
  /** The town's files that the list was made from. */
  parcelFiles: string[];
  ownerFiles: string[];
  /** In the order of their ids. */
  abutters: Abutter[];
  /** Those within the distance that a person took off the list. */
  dropped: LotOutline[];
  /** Those a little beyond it, for a person to add. */
  nearby: LotOutline[];
  /** The ids of the abutters that would get no letter: with no owner on file, or with one who has no address. */
  withoutOwner: string[];
  withoutAddress: string[];
  /** What else a person must know, in sentences. */
  warnings: string[];
}
