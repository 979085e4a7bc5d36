import { createRequire } from "node:module";
import { UsageError } from "../model/errors.ts";
import type { ParsedAddress } from "./parts.ts";

/** What `node-postal` exports. */
interface Postal {
  parser: { parse_address(text: string): { component: string; value: string }[] };
}

const PARTS: Record<string, keyof ParsedAddress> = {
  house: "place",
  house_number: "houseNumber",
  road: "street",
  unit: "unit",
  level: "unit",
  po_box: "poBox",
  suburb: "district",
  city_district: "district",
  city: "city",
  state: "state",
  postcode: "postcode",
  country: "country",
};

/** libpostal's parser, which gives the parts in lower case. It is not a dependency, since it needs a C library and 2 GB of data. */
export function loadLibpostal(): (text: string) => ParsedAddress {
  let postal: Postal;
  try {
    postal = createRequire(import.meta.url)("node-postal");
  } catch {
    throw new UsageError(
      "--parser libpostal needs node-postal, which is not installed. Build libpostal as https://github.com/openvenues/libpostal " +
        "describes, then run `npm install node-postal` where geoglean is installed. Or leave the flag out.",
    );
  }
  return (text) => {
    const parsed: ParsedAddress = {};
    for (const { component, value } of postal.parser.parse_address(text)) {
      const part = PARTS[component];
      if (part) parsed[part] = parsed[part] ? `${parsed[part]} ${value}` : value;
    }
    return parsed;
  };
}
