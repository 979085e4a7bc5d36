import type { Columns, Meaning } from "../../model/town/meanings.ts";
import { asColumns, bestColumn, type Column } from "../profile-columns.ts";

const OWNER = "own(?:ers?)?|taxpayer|grantee|proprietario|contribuinte";
const OF_MAIL = new RegExp(`(?<![td]|kn)(${OWNER})|mail|bill|correspond|postaladdr|pstl|^m(?=addr|city|state|zip)`);
const NOT_MAIL = /e-?mail|prev|prior|former|grantor|occup|type|date|code$(?<!(zip|post|postal)code)/;
const OF_SITE = /site|situs|prop|phys|loc|prem|parcel|imovel/;

const NAMES: [Meaning, RegExp][] = [
  ["ownerFirstName", new RegExp(`^(${OWNER})?1?(first|f|given)(name?|nm)1?$|^(${OWNER})1?first$`)],
  ["owner", new RegExp(`^(primary|first|current|nome|nomedo)?(${OWNER})1?(full|last|l)?(name?s?|nm|nme|ofrecord)?1?$`)],
  [
    "coOwner",
    new RegExp(
      `^(${OWNER})?(co|second|secondary|add|additional|joint)(${OWNER})(name?|nm)?$|^(${OWNER})(2(name?)?|(name?|nm|nme)2)$|^name2$`,
    ),
  ],
  ["careOf", /(careof|attn|attention)(name)?$/],
];
const PLAIN_NAME = /^(mail(ing)?|full|last)?name1?$|^mailto$|^nome$/;
const ADDRESS = /(addr?(ess|es)?|adr|street|str|line|endereco|correspondencia|mail(ing)?)(name|line)?(?<line>[123])?$/;
const PARTS: [Meaning, RegExp][] = [
  ["mailNumber", /(st|street|house|addr?)(no|num|nbr|number)$/],
  ["mailTown", /(city|town|cidade|municipio|csz)(name|st|state)?(zip)?$/],
  ["mailRegion", /(state|province|prov|uf|(?<=own|owner|mail)st)$/],
  ["mailPostcode", /(zip(code?|cd)?[15]?|post(al)?(code?|cd)|cep)$/],
  ["mailCountry", /(country|cntry|pais|^ownco)$/],
];
const LINES: Meaning[] = ["mailAddress", "mailAddress2", "mailAddress3"];

/** The columns of who owns a lot, and of where their post goes. `isTable` says that the file has no coordinates. */
export function guessOwners(columns: Column[], isTable: boolean): Columns {
  const found: Columns = {};
  const open = (): Column[] =>
    columns.filter(({ name, key }) => !NOT_MAIL.test(key) && !Object.values(found).includes(name));
  for (const [meaning, pattern] of NAMES) Object.assign(found, asColumns(meaning, wordsNamed(open(), pattern)));
  const saysMail = columns.some(({ key }) => OF_MAIL.test(key) && ADDRESS.test(key));
  if (!found.owner && (isTable || saysMail)) Object.assign(found, asColumns("owner", wordsNamed(open(), PLAIN_NAME)));
  const owner = columns.find(({ name }) => name === found.owner);
  if (!owner) return {};

  const lines = mailLines(open(), owner, isTable);
  for (const [at, line] of lines.slice(0, LINES.length).entries()) found[LINES[at] as Meaning] = line.name;
  for (const [meaning, pattern] of lines[0] ? PARTS : []) {
    const fitting = open().filter(({ key }) => pattern.test(key));
    const part = fitting.find(({ key }) => OF_MAIL.test(key)) ?? fitting.find((one) => follows(one, lines, columns));
    Object.assign(found, asColumns(meaning, part));
  }
  return found;
}

/** What a person should know before they print labels from a file. */
export function warnOfOwners({ owner, mailAddress }: Columns): string[] {
  return owner && !mailAddress
    ? [
        "No column is read as the owner's mailing address, so these owners get no labels. If there is one, give it its meaning.",
      ]
    : [];
}

function wordsNamed(columns: Column[], pattern: RegExp): Column | undefined {
  return bestColumn(columns, ({ key, looksLike, filled }) => pattern.test(key) && looksLike.words >= 0.5 && filled);
}

/** An address that is not called the owner's is theirs if it follows their name, and is not the only one or the town's. */
function mailLines(columns: Column[], owner: Column, isTable: boolean): Column[] {
  const addresses = columns.filter(({ key, filled }) => ADDRESS.test(key) && filled > 0);
  const said = addresses.filter(({ key }) => OF_MAIL.test(key));
  // Where both are given, the post goes to the mailing address.
  const mailing = said.filter(({ key }) => key.includes("mail"));
  if (said.length) return mailing.length ? mailing : said;
  const plain = addresses.filter(({ key, position }) => position > owner.position && !OF_SITE.test(key));
  const lines = plain.filter(({ key }, at) => at === 0 || /[23]$/.test(key));
  const town = columns.find((one) => /city|town/.test(one.key) && follows(one, lines, columns));
  const hasSite = columns.some((one) => !lines.includes(one) && one.looksLike.address >= 0.5);
  return hasSite || (town && (isTable || new Set(town.cells.filter(Boolean)).size > 1)) ? lines : [];
}

/** Whether a column comes after the mailing address, with no other address between them. */
function follows(column: Column, lines: Column[], columns: Column[]): boolean {
  const before = columns.findLast(
    (one) => one.position < column.position && (lines.includes(one) || one.looksLike.address >= 0.5),
  );
  return before !== undefined && lines.includes(before) && !OF_SITE.test(column.key);
}
