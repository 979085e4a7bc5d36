import { createRequire } from "node:module";
import { messageOf, UsageError } from "../model/errors.ts";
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

const load = createRequire(import.meta.url);
const NOT_INSTALLED =
  "The parser libpostal needs node-postal, which is not installed. Build libpostal as https://github.com/openvenues/libpostal " +
  "describes, then run `npm install node-postal` where geoglean is installed. Or use --parser builtin.";

/** Without loading it, which only one thread of a process may do. */
export function checkLibpostal(): void {
  try {
    load.resolve("node-postal");
  } catch {
    throw new UsageError(NOT_INSTALLED);
  }
}

let postal: Postal | undefined;

/** libpostal's parser, which gives the parts in lower case. It is not a dependency, since it needs a C library and 2 GB of data. */
export function loadLibpostal(): (text: string) => ParsedAddress {
  const { parser } = postal ?? loadPostal();
  return (text) => {
    const parsed: ParsedAddress = {};
    for (const { component, value } of parser.parse_address(text)) {
      const part = PARTS[component];
      if (part) parsed[part] = parsed[part] ? `${parsed[part]} ${value}` : value;
    }
    return parsed;
  };
}

/** npm installs the package even where its addon fails to build, and the addon starts only if it finds its data. */
function loadPostal(): Postal {
  checkLibpostal();
  try {
    postal = load("node-postal") as Postal;
    return postal;
  } catch (error) {
    const [cause] = messageOf(error).split("\n");
    throw new UsageError(
      `node-postal is installed, but does not load: ${cause}. Check libpostal and its data. Or use --parser builtin.`,
    );
  }
}
