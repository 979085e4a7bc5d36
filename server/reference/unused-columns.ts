import { isAmongWords } from "../address/abbreviations.ts";
import { wordsOf } from "../address/tokens.ts";
import type { Vocabulary } from "../address/vocabulary.ts";
import { isAnothers } from "../model/town/column-names.ts";
import type { Columns } from "../model/town/meanings.ts";
import { mayGiveDoors, type ReferenceRole } from "../model/town/reference.ts";
import { ADDRESS_COLUMNS } from "./meanings.ts";
import { isLegacy, partNamed } from "./part-names.ts";
import type { Column } from "./profile-columns.ts";

const PART_NAME =
  /^(st|str|street|rd|road|addr?|address|house|hse|num|name)*((pre|prefix|pfx|post?|suff?|suffix|sfx)(dir(ection(al)?)?|type?|mod)?|dir|mod(ifier)?|qual(ifier)?|ext(ension)?)\d?$/;
const OF_OTHER_STREET = /alias|^alt|old|prev|former|cross|^(from|to)/;
/** A few rows that differ are slips of the file. */
const MIN_SHARE_LOST = 0.2;

/** Says which filled columns look like part of an address, and hold words that the columns in use lack. */
export function warnOfUnused(
  columns: Column[],
  role: ReferenceRole,
  chosen: Columns,
  vocabulary: Vocabulary,
): string[] {
  if (!(mayGiveDoors(role) && (chosen.address || chosen.street)) && role !== "centrelines") return [];
  const inUse = new Set(Object.values(chosen));
  const read = Object.entries(chosen).flatMap(([meaning, column]) =>
    ADDRESS_COLUMNS.includes(meaning) || meaning === "unit" ? columns.filter(({ name }) => name === column) : [],
  );
  return columns.flatMap((column) => {
    if (inUse.has(column.name) || !looksLikePart(column)) return [];
    const filled = column.cells.flatMap((cell, at) => (cell && cell !== "0" ? { cell, at } : []));
    const lost = filled.filter(
      ({ cell, at }) => !holds(read.map(({ cells }) => cells[at]).join(" "), cell, vocabulary),
    );
    return lost[0] && lost.length >= filled.length * MIN_SHARE_LOST
      ? `The column ${column.name} looks like part of the address ("${lost[0].cell}"), but is not read. If it is one, give it its meaning.`
      : [];
  });
}

function looksLikePart(column: Column): boolean {
  const { key, looksLike } = column;
  if (isAnothers(key) || isLegacy(column) || OF_OTHER_STREET.test(key)) return false;
  const holdsAffixes = Math.max(looksLike.type, looksLike.direction) >= 0.9 && /dir|typ|suf|pre|quad/.test(key);
  return partNamed(column) !== undefined || PART_NAME.test(key) || (holdsAffixes && !/trav|way|code|class/.test(key));
}

function holds(address: string, cell: string, { types }: Vocabulary): boolean {
  const words = wordsOf(address.replace(/(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)/gi, " "));
  return wordsOf(cell).every((word) => isAmongWords(types.get(word) ?? word, words));
}
