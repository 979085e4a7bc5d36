import type { Columns } from "../model/town/meanings.ts";
import { bestColumn, type Column } from "./profile-columns.ts";

type Part = keyof typeof PART_NAMES;

/**
 * The parts of a number or of a street's name that only a column's name can show, as NENA's NG9-1-1 model, the National
 * Address Database, Esri's site addresses, TIGER and AddressBase call them.
 */
const PART_NAMES = {
  // AddNum_Pre, PREADDRNUM
  numberPrefix: /(num|no|nr|hn|house)(ber)?(pre|prefix|pfx)$|^pre(fix)?(addr?|house)(num|no)|^hnp$/,
  // AddNum_Suf, ADDRNUMSUF, PAO_START_SUFFIX
  numberSuffix: /frac|half|(num|no|nr|hn|house|add|addr|paostart)(ber)?(suf|sfx|ext)|letra|letter|zusatz|^(rep|hns)$/,
  lastNumber: /^paoendnum/,
  // St_PreMod, PREQUALABR
  preModifier: /pre(fix)?(mod|qual)|^prm$/,
  // St_PreTyp, PRETYPABRV
  preType: /(pre|prefix|pfx)typ|^stp$/,
  // St_PreSep: the "of the" of Avenue of the Americas
  preSeparator: /pre(type?)?sep|^stps$/,
  title: /titulo/,
  // St_PosMod, SUFQUALABR
  postModifier: /(post?|suf|suffix)(mod|qual)|^pom$/,
  subStreet: /^dependentthoroughfare(name)?$/,
};
const PARTS = Object.keys(PART_NAMES) as Part[];

export function partNamed({ key }: Column): Part | undefined {
  return PARTS.find((part) => PART_NAMES[part].test(key));
}

export function partsNamed(columns: Column[], parts: Part[]): Columns {
  return Object.fromEntries(
    parts.flatMap((part) => {
      const column = bestColumn(columns, (column) => partNamed(column) === part && 1);
      return column ? [[part, column.name]] : [];
    }),
  );
}

/** A second spelling of the same street: NENA's `LSt_Name` for old 911 systems, AddressBase's Welsh. */
export function isLegacy({ key }: Column): boolean {
  return /^(lst(name|pre|pos|typ)|legacy|lgcy|welsh)/.test(key);
}
