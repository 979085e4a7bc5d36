import { readColumnName } from "../town/column-names.ts";

/** Captions and schema.org properties for the fields that are known by name, as `slugOf` spells them. */
const SYNONYMS: Record<string, RegExp> = {
  name: /^(name|nom|nombre|nome)$/,
  address: /^(address|addr|adr|adresse|anschrift|dirección|endereço|indirizzo|地址|住所)$/,
  street: /^street_?address$/,
  town: /^(address_)?locality$/,
  region: /^(address_)?region$/,
  country: /^address_country$/,
  phone: /^(phone|ph|p|t|tel|telephone|telefon|telefone|teléfono|téléphone|tél|phone_number|電話)$/,
  fax: /^(fax|f|telefax|fax_number|傳真)$/,
  email: /^(e_?mail|mail|e|courriel)$/,
  website: /^(web|web_?site|homepage|internet|w)$/,
};
const RECOGNISED = new Set([
  ...Object.keys(SYNONYMS),
  "postcode",
  "url",
  "date",
  "time",
  "price",
  "latitude",
  "longitude",
]);
const MAX_NAME_LENGTH = 30;

/** A field's name from a caption or a key: "Tel.:" is `phone`, and "Opening hours" is `opening_hours`. */
export function nameFrom(words: string): string | undefined {
  const column = readColumnName(words);
  if (column?.meaning === "postcode" && !column.qualifier && !column.side) return "postcode";
  const slug = slugOf(words);
  const known = Object.keys(SYNONYMS).find((name) => SYNONYMS[name]?.test(slug));
  return known ?? (/\p{L}/u.test(slug) && slug.length <= MAX_NAME_LENGTH ? slug : undefined);
}

export function isRecognised(name: string): boolean {
  return RECOGNISED.has(name);
}

/** `phone`, then `phone_2`. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let n = 2; isTaken(free); n++) free = `${name}_${n}`;
  return free;
}

export function slugOf(words: string): string {
  const spaced = words.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();
  return spaced.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("_") ?? "";
}
