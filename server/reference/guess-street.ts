import { isAmongWords } from "../address/abbreviations.ts";
import { wordsOf } from "../address/tokens.ts";
import type { Vocabulary } from "../address/vocabulary.ts";
import type { Columns } from "../model/town/meanings.ts";
import { joinNumber, joinStreet } from "./meanings.ts";
import { isLegacy, partNamed, partsNamed } from "./part-names.ts";
import { bestColumn, type Column } from "./profile-columns.ts";

const STREET =
  /street|^(full)?st(r|d)?(n|nm|nam|name)?$|stname|strname|road|^rd|logra|logr$|^rua|^via|calle|voie|^rue|strasse|straat|thoroughfare|^stn$/;
const NAME = /name|^nm|nome|nombre|^nom|label/;
/** Columns about some other address or street than the row's own. */
const ANOTHERS =
  /own|mail|alias|^alt|old|prev|former|cross|^(from|to|f|t)(st|rd|road)|juris|maint|class|city|town|county|muni/;
/** A parcel file has the owner's address too. */
const OF_SITE = /^(site|situs|prop|phys|loc|prem)/;
const NUMBER =
  /(house|addr?|address|adr|st|str|street|civic|door|bldg|building|paostart|site|haus|huis)(no|nr|num|number|nbr|nummer)|^(num|number|numero|no|nr|hn|hnr|hno|house|civic|nro)|numero|numender|imovel/;
const NOT_NUMBER =
  /id$|^(object|fid|gid|x$|y$|lon|lat)|zip|post|cep|unit|apt|ward|year|floor|code|suf|sfx|frac|pre|phone|parcel|block|lot|node|^sao|pobox/;
const NOT_DIRECTION = /way|travel|traf|flow|side|orient|facing|numpre[lr]$|type$|code|parity|class|status/;
const PRE_DIRECTION = /(pre|prefix|pfx)dir|dirpre/;
const POST_DIRECTION = /(post?|suff?|suffix|sfx)dir|dir(suf|post)|quad/;
const TYPE = /(st|str|street|rd|road|post?)(type?|suff?|suffix|sfx)$|^sts$/;
const MIN_SHARE = 0.6;
const MOST = 0.8;
/** Values of a few words that stand for all: a file of one street still has a street column. */
const SMALL_SAMPLE = 20;

/** The columns that give a door's number and street: the two apart where they are whole, else one address column. */
export function guessAddress(columns: Column[], vocabulary: Vocabulary): Columns {
  const address = bestColumn(columns, (column) => {
    const { looksLike, key, filled } = column;
    const isPlausible = looksLike.address >= MIN_SHARE && !ANOTHERS.test(key) && !isNumberedStreets(column);
    return (
      isPlausible &&
      looksLike.address + filled + (/addr|ender|direcc|adresse/.test(key) ? 0.5 : 0) + (OF_SITE.test(key) ? 0.6 : 0)
    );
  });
  const rest = columns.filter((column) => column !== address);
  const street = guessStreet(rest, false);
  const number = street.street === undefined ? undefined : guessNumber(rest, street.street, address);
  if (!number) return address ? { address: address.name } : {};
  const unused = rest.filter(({ name }) => name !== number.name && !Object.values(street).includes(name));
  const apart = {
    number: number.name,
    ...partsNamed(unused, ["numberPrefix", "numberSuffix", "lastNumber"]),
    ...street,
  };
  return !address || agree(columns, apart, address, vocabulary) ? apart : { address: address.name };
}

/** The column of a street's name, and those of any parts of it that are kept apart. */
export function guessStreet(columns: Column[], isLineLayer: boolean): Columns {
  const own = columns.filter(({ key }) => !ANOTHERS.test(key));
  const [current, legacy] = [own.filter((column) => !isLegacy(column)), own.filter(isLegacy)];
  return streetAmong(current, isLineLayer) ?? streetAmong(legacy, isLineLayer) ?? {};
}

function streetAmong(columns: Column[], isLineLayer: boolean): Columns | undefined {
  const open = columns.filter((column) => !partNamed(column));
  const types = open.filter(
    ({ key, looksLike }) => looksLike.type >= (TYPE.test(key) ? 0.4 : 0.8) && looksLike.direction < 0.5,
  );
  const street = bestColumn(open, (column) => {
    const { looksLike, key, filled, cells } = column;
    if (types.includes(column) || looksLike.direction > 0.8 || looksLike.crossing > 0.5 || looksLike.number > 0.9)
      return false;
    const isBesideType = types.some(({ position }) => Math.abs(position - column.position) === 1);
    const hint = /type|tipo|titulo|id$|code/.test(key)
      ? 0
      : STREET.test(key)
        ? 1
        : isBesideType || (isLineLayer && NAME.test(key))
          ? 0.5
          : 0;
    const isWhole =
      looksLike.street >= 0.5 && (column.variety * cells.length > 3 || cells.length < SMALL_SAMPLE || hint > 0);
    const length = cells.join("").length / cells.length;
    return (
      (isWhole || hint > 0) && (isWhole ? 2 + looksLike.street : looksLike.words) + hint + 2 * filled + length / 100
    );
  });
  if (!street) return undefined;
  const isWhole = street.looksLike.street >= 0.5;
  // Some counties keep the street's direction under the name of the number's prefix.
  const hasOwnDirection = isWhole || open.some(({ key }) => /dir|prefix$|^prd$/.test(key));
  const prefixes = columns.filter((column) => !hasOwnDirection && partNamed(column) === "numberPrefix");
  const lacking = columns.filter((column) => !(isWhole && isPartOf(column, street)));
  const parts = {
    street: street.name,
    ...guessDirections([...open, ...prefixes], street),
    ...partsNamed(lacking, ["preModifier", "postModifier", "subStreet"]),
  };
  if (isWhole) return parts;
  const type = bestColumn(types, ({ filled }) => filled);
  const leading = partsNamed(columns, ["preType", "preSeparator", "title"]);
  return { ...parts, ...(type && { streetType: type.name }), ...leading };
}

/** Whether a street's whole name already has what another column holds, in full or cut short. */
function isPartOf(part: Column, street: Column): boolean {
  const rows = part.cells.flatMap((cell, at) => (cell ? { cell, words: wordsOf(street.cells[at] ?? "") } : []));
  const having = rows.filter(({ cell, words }) => wordsOf(cell).every((word) => isAmongWords(word, words)));
  return having.length > rows.length * MOST;
}

/** A whole name that often has a direction has all of its directions. */
function guessDirections(columns: Column[], street: Column): Columns {
  const found: Columns = {};
  for (const { name, key, looksLike, cells, position } of columns) {
    const isNamed = /dir|pre|post|suf|pfx|sfx|quad|^(pd|sd|prd|pod)$/.test(key);
    if (looksLike.direction < 0.9 || NOT_DIRECTION.test(key) || !(isNamed || new Set(cells).size > 2)) continue;
    const rows = cells.flatMap((cell, at) =>
      cell ? { cell: cell.charAt(0).toLowerCase(), words: wordsOf(street.cells[at] ?? "") } : [],
    );
    const has = rows.filter(
      ({ cell, words }) => words.length > 1 && [words[0], words.at(-1)].some((word) => word?.startsWith(cell)),
    );
    if (street.looksLike.street >= 0.5 && has.length > rows.length * MOST) continue;
    const isAfter =
      /post|posdir|suf|sfx|quad|^(sd|pod)$/.test(key) ||
      (!/pre|pfx|^(pd|prd)$/.test(key) && position > street.position);
    const ownName = isAfter ? POST_DIRECTION : PRE_DIRECTION;
    if (!ownName.test(key) && columns.some((other) => ownName.test(other.key))) continue;
    found[isAfter ? "postDirection" : "preDirection"] ??= name;
  }
  return found;
}

function guessNumber(columns: Column[], street: string, address: Column | undefined): Column | undefined {
  const streetAt = columns.find(({ name }) => name === street)?.position ?? 0;
  return bestColumn(columns, (column) => {
    const { key, looksLike, filled, position, cells } = column;
    if (
      looksLike.number < MIN_SHARE ||
      column.name === street ||
      NOT_NUMBER.test(key) ||
      ANOTHERS.test(key) ||
      partNamed(column)
    )
      return false;
    const isNamed = NUMBER.test(key) || /^addr(ess)?$/.test(key);
    const isCounter =
      cells.length > 2 &&
      cells.every((cell, at) => at < 2 || Number(cell) - Number(cells[at - 1]) === Number(cells[1]) - Number(cells[0]));
    if (!isNamed && (address || looksLike.postcode > 0.98 || (isCounter && cells.length > SMALL_SAMPLE))) return false;
    return (isNamed ? 2 : 0) + (isCounter ? 0 : 1) + filled + 1 / (1 + Math.abs(position - streetAt));
  });
}

/** `43 ST` and `2100 SOUTH TEMPLE` repeat from row to row, and addresses seldom do. */
function isNumberedStreets({ key, variety, cells }: Column): boolean {
  return STREET.test(key) && !/addr/.test(key) && variety < 0.5 && cells.length > SMALL_SAMPLE;
}

/** Whether the columns apart hold as many words as the address column does before any unit or town. */
function agree(columns: Column[], apart: Columns, address: Column, vocabulary: Vocabulary): boolean {
  const agreeing = address.cells.filter((cell, at) => {
    const part = (meaning: keyof Columns): string =>
      columns.find(({ name }) => name === apart[meaning])?.cells[at] ?? "";
    const initials = (text: string): string =>
      wordsOf(text)
        .map((word) => word.charAt(0))
        .join("");
    const street = joinStreet(part, vocabulary.typeFirst);
    const joined = vocabulary.numberFirst ? `${joinNumber(part)} ${street}` : street;
    const next = wordsOf(cell)[wordsOf(joined).length] ?? "";
    return (
      initials(cell).startsWith(initials(joined)) && !vocabulary.sureTypes.has(next) && !vocabulary.directions.has(next)
    );
  });
  return agreeing.length >= address.cells.filter(Boolean).length * 0.9;
}
