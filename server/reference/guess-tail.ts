import { isAnothers, type TailMeaning } from "../model/town/column-names.ts";
import type { Columns } from "../model/town/meanings.ts";
import { asColumns, bestColumn, type Column } from "./profile-columns.ts";

const POSTAL_TOWN = /^(post|usps|zip|msag|poname)/;

/** The columns of a door's unit, district, town, state and postcode. */
export function guessTail(columns: Column[]): Columns {
  const find = (meaning: TailMeaning): Columns => asColumns(meaning, guessTailColumn(columns, meaning));
  const near = { ...find("unit"), ...find("district") };
  return hasOwnersTowns(columns) ? near : { ...near, ...find("postcode"), ...guessTowns(columns), ...find("region") };
}

/** The columns of a segment's postcodes, towns and district: one for each side, or one for both. */
export function guessSides(columns: Column[]): Columns {
  const [left, right] = (["left", "right"] as const).map((side) => {
    const ofSide = columns.filter(({ named }) => named?.side === side);
    return { postcode: guessTailColumn(ofSide, "postcode")?.name, town: guessTowns(ofSide).town };
  });
  return {
    ...(left?.postcode && right?.postcode
      ? { leftPostcode: left.postcode, rightPostcode: right.postcode }
      : asColumns("postcode", guessTailColumn(columns, "postcode"))),
    ...(left?.town && right?.town ? { leftTown: left.town, rightTown: right.town } : guessTowns(columns)),
    ...asColumns("district", guessTailColumn(columns, "district")),
  };
}

export function guessTailColumn(columns: Column[], meaning: TailMeaning): Column | undefined {
  return bestColumn(columns, ({ key, named, looksLike, cells, filled }) => {
    if (named?.meaning !== meaning || (meaning !== "phone" && isAnothers(named.qualifier))) return false;
    if (meaning === "postcode") return looksLike.words < 0.5 && filled;
    if (meaning === "phone") return filled;
    // A council's district is none of a town's parts, and AddressBase's STATE is a stage of building.
    if (!named.isOwn && !/bairro|hood/.test(key)) return false;
    if (meaning === "region") return cells.some((cell) => /\p{L}{2}/u.test(cell)) && filled;
    return (meaning === "unit" || looksLike.words > 0.5) && filled;
  });
}

/** A 911 file gives both the municipality and the town that the post office uses. Either stands in for the other. */
function guessTowns(columns: Column[]): Columns {
  const postal = guessTailColumn(
    columns.filter(({ key }) => POSTAL_TOWN.test(key)),
    "town",
  );
  const town = guessTailColumn(
    columns.filter(({ key }) => !POSTAL_TOWN.test(key)),
    "town",
  );
  return { ...asColumns("town", town ?? postal), ...asColumns("postalTown", town && postal) };
}

/** A parcel file's town, state and postcode may be where the tax bill goes, which shows in its many states. */
function hasOwnersTowns(columns: Column[]): boolean {
  const states = guessTailColumn(columns, "region")?.cells.filter(Boolean) ?? [];
  return new Set(states.map((state) => state.charAt(0).toLowerCase())).size > 1;
}
