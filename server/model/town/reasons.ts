import { MAX_ADDRESS_LENGTH, MAX_ADDRESS_WORDS } from "./geocoding.ts";

const REASONS = {
  door: "The town's address list has this address.",
  interpolated: "The town's address list lacks this number, so the pin is placed from the numbers around it.",
  block: "Only the block is given, so the pin is in its middle.",
  crossing: "The pin is where the two streets meet.",
  place: "The pin is on a named place in the town's files.",
  lot: "The pin is inside the lot of that id.",
  stretch: "The line runs along the town's centrelines, and the pin is halfway along it.",
  "several-properties": "The text lists several places. The pin is the first one's, and the shape holds them all.",
  "partly-located": "The text lists several places, and not all were found. The pin is on the first that was.",
  "page-coordinates": "The pin is the page's or the row's own, and agrees with the address if there is one.",
  chosen: "A person chose this place for the address.",
  corrected: "A person corrected the address.",
  pinned: "A person placed this pin.",
  "marked-outside": "A person marked the address as out of town.",
  "file-coordinates": "The pin is the imported file's own point.",
  blurred: "The source moves its points on purpose. The true place is somewhere in the circle.",
  "blurred-on-limit":
    "The source moves its points on purpose. The true place is somewhere in the circle, which crosses the town's limit.",
  "blurred-outside": "The source's point is outside the town, by more than it may be off.",
  "no-number": "The address names a street but no house number.",
  "unknown-number": "The street exists, but the town's files have neither this number nor numbers near it.",
  "postcode-only": "Only the postcode is known.",
  "phone-only": "Only the area of the phone number is known.",
  "several-matches": "The address fits more than one place equally well.",
  "several-addresses": "The text names more than one place in the town.",
  "doubtful-scan": "Its number is hard to read in the scan. Check it against the saved document.",
  "several-routes": "More than one line along the street fits these two ends.",
  "unknown-end": "The street exists, but one end of the stretch is not found along it.",
  "broken-stretch": "Both ends are found, but the street's centreline has a gap between them.",
  "no-centreline": "A stretch needs the street's centreline, and the town's files have none.",
  "unknown-lot": "The town's parcel file has no lot of that id.",
  "no-parcels": "The text names a lot, and no parcels are loaded. Add the parcel file with `geoglean reference add`.",
  "outside-town": "The address is in another town. If that is a postal name for this town, add it as an alias.",
  "unknown-street": "The town's files have no such street. If it goes by another name, add an alias.",
  "unknown-place": "The text is not a street or a named place in the town's files.",
  "no-crossing": "Both streets exist, but they do not meet.",
  "weak-match": "The closest match differs too much from the address to be trusted.",
  "po-box": "A post office box has no place on the map.",
  "no-address": "No address was given or found.",
  "broken-row": "The row has more cells than the header. Put quotation marks around cells that hold a comma.",
  "too-long": `The text is too long to be one address, which has at most ${MAX_ADDRESS_LENGTH} characters and ${MAX_ADDRESS_WORDS} words.`,
  "no-reference":
    "No address points, streets or places are loaded. Add the town's files with `geoglean reference add`.",
};

export type Reason = keyof typeof REASONS;

/** A geocoding's `reason`, as a sentence for an analyst. */
export function describeReason(reason: string): string {
  return Object.hasOwn(REASONS, reason) ? REASONS[reason as Reason] : reason;
}
