import { labelOf } from "../../server/model/layer/label.ts";
import { LOT_IDS, type Meaning, NUMBER_PARTS, OWNER_PARTS, STREET_PARTS } from "../../server/model/town/meanings.ts";
import type { ReferenceRole } from "../../server/model/town/reference.ts";
import { forScreen } from "../parts/for-screen.ts";

interface RoleWords {
  label: string;
  /** What one entry is called. */
  noun: string;
  colour: string;
  /** What its columns can mean. */
  meanings: Meaning[];
}

const STREET: Meaning[] = ["street", ...STREET_PARTS.filter((part) => part !== "street")];
const DOOR: Meaning[] = ["address", "number", ...NUMBER_PARTS.filter((part) => part !== "number"), ...STREET, "unit"];
const ABOUT: Meaning[] = ["postcode", "district", "town", "postalTown", "region", "phone", "id"];
const RANGES: Meaning[] = ["leftFrom", "leftTo", "rightFrom", "rightTo", "from", "to", "leftPrefix", "rightPrefix"];
const SIDES: Meaning[] = ["leftPostcode", "rightPostcode", "postcode", "leftTown", "rightTown", "town", "district"];
const IN_USE: Meaning[] = ["status", "ended"];

export const POSITION: Meaning[] = ["lon", "lat", "wkt"];

export const ROLES: Record<ReferenceRole, RoleWords> = {
  doors: {
    label: "Addresses",
    noun: "address point",
    colour: "#d9480f",
    meanings: [...DOOR, "name", ...ABOUT, "parcel", ...IN_USE],
  },
  centrelines: {
    label: "Street centrelines",
    noun: "segment",
    colour: "#1971c2",
    meanings: [...STREET, ...RANGES, ...SIDES, ...IN_USE, "kind", "id"],
  },
  crossings: {
    label: "Crossings",
    noun: "crossing",
    colour: "#6741d9",
    meanings: ["streets", "street", "crossStreet", "id"],
  },
  places: { label: "Named places", noun: "place", colour: "#2b8a3e", meanings: ["name", ...DOOR, ...ABOUT] },
  parcels: {
    label: "Parcels",
    noun: "parcel",
    colour: "#9c6500",
    meanings: [...LOT_IDS, ...DOOR, ...ABOUT, ...OWNER_PARTS, ...IN_USE, "kind"],
  },
  owners: {
    label: "Assessor's table",
    noun: "owner",
    colour: "#5c940d",
    meanings: [...LOT_IDS, ...OWNER_PARTS, ...DOOR, ...ABOUT],
  },
  districts: { label: "Districts", noun: "district", colour: "#c2255c", meanings: ["name", "id"] },
  areas: { label: "Areas, such as zones or wards", noun: "polygon", colour: "#862e9c", meanings: ["name"] },
  postcodes: { label: "Postcode areas", noun: "area", colour: "#0b7285", meanings: ["postcode", "id"] },
  limit: { label: "Town limit", noun: "area", colour: "#343a40", meanings: ["name"] },
};

const MEANINGS: Record<string, string> = {
  lon: "Longitude or X",
  lat: "Latitude or Y",
  wkt: "Geometry as text",
  address: "Whole address",
  number: "House number",
  numberPrefix: "Number prefix",
  numberSuffix: "Number suffix",
  lastNumber: "End of its numbers",
  preModifier: "Word before (Old)",
  preSeparator: "Link (of the)",
  title: "Title (Doutor)",
  postModifier: "Word after (Ext)",
  subStreet: "Dependent street",
  leftPrefix: "Number prefix, left",
  rightPrefix: "Number prefix, right",
  leftTown: "Town, left",
  rightTown: "Town, right",
  postalTown: "Postal town",
  status: "In use or retired",
  ended: "Date retired",
  kind: "Road, water or other kind",
  preDirection: "Direction before",
  preType: "Street type before",
  street: "Street name",
  streetType: "Street type",
  postDirection: "Direction after",
  leftFrom: "First number, left",
  leftTo: "Last number, left",
  rightFrom: "First number, right",
  rightTo: "Last number, right",
  from: "First number",
  to: "Last number",
  leftPostcode: "Postcode, left",
  rightPostcode: "Postcode, right",
  streets: "All its streets",
  crossStreet: "Cross street",
  region: "State or province",
  id: "The town's own ID",
  parcel: "Parcel ID",
  map: "Map number",
  block: "Block number",
  lot: "Lot number",
  otherId: "Second parcel ID",
  ownerFirstName: "Owner's first name",
  coOwner: "Second owner",
  mailNumber: "Mailing house number",
  mailAddress: "Mailing address",
  mailAddress2: "Mailing address, line 2",
  mailAddress3: "Mailing address, line 3",
  mailTown: "Mailing town",
  mailRegion: "Mailing state",
  mailPostcode: "Mailing postcode",
  mailCountry: "Mailing country",
};

export function meaningLabel(meaning: string): string {
  return MEANINGS[meaning] ?? labelOf(meaning);
}

export const ENCODINGS: { value: string; label: string }[] = [
  { value: "", label: "UTF-8, or as declared" },
  { value: "windows-1252", label: "Western (Windows-1252)" },
  { value: "windows-1250", label: "Central European (Windows-1250)" },
  { value: "windows-1251", label: "Cyrillic (Windows-1251)" },
  { value: "macintosh", label: "Western (old Mac)" },
];

/** The server's messages name the command line's flags. Here the same things are fields. */
const FOR_THE_SCREEN: [RegExp, string][] = [
  [/ Its columns are: .*$/, ""],
  [/Say what it holds with .*$/, "Say what it holds, or leave it out."],
  [/name its column of ids with --columns parcel=NAME/, "say which column is the parcel ID"],
  [/Name their system with --crs.*$/, "Give their coordinate system."],
  [/add --encoding [\w-]+/, "choose its text encoding"],
  [/Name one or more with --(column|address)\./, "Choose one or more."],
  [/with --table/, "under Sheet or layer"],
  [/--crs/, "the coordinate system"],
  [/--encoding( [\w-]+)?/, "the text encoding"],
];

export function forTheScreen(message: string): string {
  return forScreen(FOR_THE_SCREEN.reduce((text, [flag, field]) => text.replace(flag, field), message));
}
