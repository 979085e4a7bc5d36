import { parseAddress } from "../../../address/parse-address.ts";
import { wordsOf } from "../../../address/tokens.ts";
import { type Vocabulary, vocabularyOf } from "../../../address/vocabulary.ts";
import { joinAddress } from "../../../geocode/locate-record.ts";
import { type FieldPhrase, lotFields, stretchFields } from "../../../geocode/read/fields.ts";
import { UsageError } from "../../../model/errors.ts";
import { quoted } from "../../../model/source/file-account.ts";
import { isAnothers, type TailMeaning } from "../../../model/town/column-names.ts";
import type { Columns, Meaning } from "../../../model/town/meanings.ts";
import { guessAddress } from "../../../reference/guess-street.ts";
import { joinNumber, joinStreet } from "../../../reference/meanings.ts";
import { bestColumn, type Column, profileColumns } from "../../../reference/profile-columns.ts";

type Guess = { guessed: Columns; whole?: Column };
type Row = Record<string, string>;

export interface AddressColumns {
  columns: string[];
  addressOf(row: Row): string;
  /** What a person should know of a guess: the other addresses that the table has. */
  notes: string[];
}

const ADDRESS_NAME = /(address|addr|location|endereco|direccion|adresse|anschrift)(line)?1?$/;
const OF_SITE = /^(site|situs|prop|phys|prem|facility|business|street|full|work|job|project|parcel|incident|service)/;
const CROSS_STREET = /cross|intersecting|^(at|off|second)street|^street(name)?(2|b)$/;
/** In the order in which they follow the street. */
const TAIL_ORDER: TailMeaning[] = ["unit", "district", "town", "region", "postcode"];

/** The columns that the user named, in any letter case, or else those that the names and the first rows point to. */
export function chooseAddressColumns(
  table: { name: string; columns: string[]; sample: Row[] },
  named: string[],
  country: string,
): AddressColumns {
  const { name, columns, sample } = table;
  const known = `Its columns are: ${columns.join(", ")}.`;
  const find = (wanted: string): string | undefined => findColumn(columns, wanted);
  const wanted = named.flatMap((column) => (find(column) ? column : column.split(",")));
  const missing = wanted.find((column) => !find(column));
  if (missing !== undefined) throw new UsageError(`${name} has no column "${missing}". ${known}`);
  const chosen = wanted.length
    ? wanted.flatMap((column) => find(column) ?? [])
    : columns.length === 1
      ? columns
      : undefined;
  const guess = guessAddressColumns(chosen ?? columns, sample, country);
  // Named columns are joined as given, unless they are a street's parts or two streets, which take no commas.
  if (chosen && !(guess && guess.columns.length === chosen.length && (chosen.length > 1 || lotFields(chosen)))) {
    return { columns: chosen, addressOf: (row) => joinAddress(chosen.map((column) => row[column] ?? "")), notes: [] };
  }
  if (!guess)
    throw new UsageError(`No column of ${name} looks like an address. Name one or more with --column. ${known}`);
  return chosen ? { ...guess, notes: [] } : guess;
}

/** A column by its name, in any letter case or spacing. */
export function findColumn(columns: string[], wanted: string): string | undefined {
  const key = wordsOf(wanted).join("");
  return columns.find((column) => column === wanted) ?? columns.find((column) => wordsOf(column).join("") === key);
}

export function guessAddressColumns(names: string[], sample: Row[], country: string): AddressColumns | undefined {
  const vocabulary = vocabularyOf(country);
  const rows = sample.length ? sample : [{}];
  const features = rows.map((row) => ({
    geometry: null,
    properties: Object.fromEntries(names.map((name) => [name, row[name]])),
  }));
  const profile = profileColumns(features, vocabulary);
  const hasDoors = profile.some(
    ({ key, looksLike }) =>
      !isAnothers(key) && looksLike.address >= 0.5 && !/from|to$|limit|^(to|start|end|beg)/.test(key),
  );
  const byPhrase = (phrase: FieldPhrase | undefined): AddressColumns | undefined =>
    phrase && inPhrase(phrase, tailColumns(profile, undefined), sample, vocabulary);
  const stretch = hasDoors ? undefined : byPhrase(stretchFields(names));
  if (stretch) return stretch;
  const [ofSite, ofAnyone] = [profile.filter(({ key }) => !isAnothers(key)), profile].map((columns) => {
    const guessed = guessAddress(columns, vocabulary);
    return { guessed, whole: guessed.number ? undefined : wholeAddress(columns, guessed.address) };
  }) as [Guess, Guess];
  const { guessed, whole } = ofSite.whole || ofSite.guessed.number ? ofSite : ofAnyone;
  // A lot's id says more of a site than its owner's address, or its street alone, does.
  const lot = hasDoors || ofSite.guessed.number ? undefined : byPhrase(lotFields(names));
  if (lot || (!whole && !guessed.number)) return lot;
  const line = whole ? [whole.name] : Object.values(guessed);
  const cross = profile.find(
    ({ name, key, looksLike }) => !line.includes(name) && CROSS_STREET.test(key) && looksLike.street >= 0.5,
  )?.name;
  const head = cross ? [...line, cross] : line;
  const tail = tailColumns(profile, whole).filter((name) => !head.includes(name));
  const lineOf = (row: Row): string => {
    const part = (meaning: Meaning): string => row[guessed[meaning] ?? ""]?.trim() ?? "";
    const [number, street] = [joinNumber(part), joinStreet(part, vocabulary.typeFirst)];
    return vocabulary.numberFirst ? `${number} ${street}` : joinAddress([street, number]);
  };
  const spotOf = (row: Row): string => {
    const text = (whole ? (row[whole.name] ?? "") : lineOf(row)).trim();
    const other = cross && row[cross]?.trim();
    if (!text || !other) return text;
    const hasNumber = whole ? parseAddress(text, { country }).houseNumber : row[guessed.number ?? ""]?.trim();
    return hasNumber ? text : `${text} & ${other}`;
  };
  return {
    columns: [...head, ...tail],
    addressOf: (row) => joinAddress([spotOf(row), ...tail.map((name) => row[name] ?? "")]),
    notes: rivalsOf(
      line,
      profile.filter(({ name }) => !tail.includes(name) && name !== cross),
    ),
  };
}

/** Columns that are put into words, if most rows can be. Any other row gives its cells as they are. */
function inPhrase(
  phrase: FieldPhrase,
  tail: string[],
  sample: Row[],
  vocabulary: Vocabulary,
): AddressColumns | undefined {
  const textOf = (row: Row): string | undefined => phrase.textOf((name) => row[name]?.trim() ?? "", vocabulary);
  if (sample.filter(textOf).length <= sample.length / 2) return undefined;
  const cellsOf = (row: Row, names: string[]): string[] => names.map((name) => row[name] ?? "");
  return {
    columns: [...phrase.fields, ...tail],
    addressOf: (row) => joinAddress([textOf(row) ?? joinAddress(cellsOf(row, phrase.fields)), ...cellsOf(row, tail)]),
    notes: [],
  };
}

function rivalsOf(line: string[], profile: Column[]): string[] {
  const isAddress = ({ key, looksLike }: Column): boolean =>
    !/^geo\d*address$/.test(key) &&
    (ADDRESS_NAME.test(key) || isAnothers(key)) &&
    Math.max(looksLike.address, looksLike.street) >= 0.5;
  const rivals = profile.filter((column) => !line.includes(column.name) && isAddress(column)).map(({ name }) => name);
  const isOthers = profile.some(({ name, key }) => line.includes(name) && isAnothers(key));
  return [
    ...(rivals.length ? [`The pins follow ${quoted(line)}, and not ${quoted(rivals)}.`] : []),
    ...(isOthers ? [`No column gives a site's own address, and ${quoted(line)} may be somewhere else.`] : []),
  ];
}

/** Contents outweigh names: a Location may hold coordinates, or the names of halls. */
function wholeAddress(profile: Column[], guessed: string | undefined): Column | undefined {
  const isNamed = ({ key }: Column): boolean => ADDRESS_NAME.test(key) && !isAnothers(key);
  const best = bestColumn(profile, (column) => {
    const { name, key, looksLike } = column;
    const share = Math.max(looksLike.address, looksLike.street, looksLike.crossing);
    const isPlausible = name === guessed || (isNamed(column) ? looksLike.words > 0.3 : share >= 0.5);
    const hints = (isNamed(column) ? 0.6 : 0) + (OF_SITE.test(key) ? 0.1 : 0) - (CROSS_STREET.test(key) ? 0.2 : 0);
    return isPlausible && (isAnothers(key) ? 0.01 : share + looksLike.address / 4 + hints);
  });
  return best ?? profile.find(isNamed);
}

/** A town or postcode goes with the address that it is named like, or else with the one that it follows. */
function tailColumns(profile: Column[], whole: Column | undefined): string[] {
  const prefix = whole?.key.replace(ADDRESS_NAME, "").slice(0, 4);
  const isOthers = (column: Column): boolean => {
    if (prefix && column.key.startsWith(prefix)) return false;
    const before = profile.findLast(
      ({ name, key, position }) =>
        position < column.position && (name === whole?.name || (ADDRESS_NAME.test(key) && !/^(e|web|ip)/.test(key))),
    );
    return isAnothers(column.key) || (before !== undefined && before !== whole && isAnothers(before.key));
  };
  const own = profile.filter((column) => !isOthers(column));
  return TAIL_ORDER.flatMap((meaning) => {
    // A "Business Unit" or a "Responding Unit" is no flat.
    const fitting = own.filter(
      ({ key, named }) =>
        named?.meaning === meaning && !named.isLoose && (meaning !== "unit" || !named.qualifier || key.endsWith("2")),
    );
    return (fitting.find(({ key }) => prefix && key.startsWith(prefix)) ?? fitting[0])?.name ?? [];
  });
}
