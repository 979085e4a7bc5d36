import type { Vocabulary } from "../../address/vocabulary.ts";
import { rememberRecent } from "../../lib/collections.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import { keyOfName } from "../../model/town/column-names.ts";
import { lotColumnOf } from "../../model/town/lot-columns.ts";

/** Fields that say where a record is only when they are put into words together. */
export interface FieldPhrase {
  fields: string[];
  /** Nothing where the values are something else, as the dates in a From and a To are. */
  textOf(cellIn: (field: string) => string, vocabulary: Vocabulary): string | undefined;
}

const STREET = "(street|str|st|road|rd|rua|logradouro|via)";
const OF_END = `(limits?|cross(ing)?|x|intersection|point|location|loc|desc|addr(ess)?|num(ber)?|name|${STREET})*`;
const PARTS = {
  on: new RegExp(
    `^(on|onde|(on|main|primary|full|project)?${STREET}(way)?(name)?|cmpname|corridor|route|location|local)$`,
  ),
  type: new RegExp(`^${STREET}(type|suffix|sfx)$|^tipo(de)?(logradouro)?$`),
  from: new RegExp(
    `^(\\w{0,3}|${OF_END})(from|frm|start(ing)?|beg(in(ning)?)?)${OF_END}$|^(trecho)?(de|desde|inicio)$|^(cross|x)${STREET}(1|a)$|^limit1$`,
  ),
  to: new RegExp(
    `^(cmp|seg|${OF_END})(to|thru|through|end(ing)?)${OF_END}$|^(trecho)?(a|ate|fim|final|termino)$|^(cross|x)${STREET}(2|b)$|^limit2$`,
  ),
  limits: /^((project|work|street)?limits|extents?|segment|section|fromto|between|trecho|entre)$/,
};
const WHEN =
  /\d[-/.:]\d|\d ?[ap]\.?m\b|^\d+h|^(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?\b(?! \p{L})|^\p{L}+\.? \d{1,2}(st|nd|rd|th)?,? \d{4}$|^\d{1,2} \p{L}+\.? \d{4}$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*\.? \d{1,4}$|@/iu;

const phrases = new Map<string, FieldPhrase[]>();

/** The texts of a record's fields, with those that name a stretch or a lot put into words. */
export function withPhrases(record: DataRecord, fields: string[], vocabulary: Vocabulary): string[] {
  const known = rememberRecent(phrases, fields.join("\n"), () =>
    [stretchFields(fields) ?? [], lotFields(fields) ?? []].flat(),
  );
  const texts = new Map(fields.map((field) => [field, textsOf(record[field])]));
  for (const phrase of known) {
    const text = phrase.textOf((field) => textsOf(record[field]).join(", ").trim(), vocabulary);
    if (text) for (const [at, field] of phrase.fields.entries()) texts.set(field, at ? [] : [text]);
  }
  return [...texts.values()].flat();
}

/** A street and its two ends, each in a field, or both ends in one. */
export function stretchFields(names: string[]): FieldPhrase | undefined {
  const keys = names.map(keyOfName);
  const named = (part: keyof typeof PARTS): string[] => names.filter((_, at) => PARTS[part].test(keys[at] as string));
  // From Street says more than From, which may hold a date.
  const surest = (fields: string[]): string | undefined =>
    fields.find((name) => new RegExp(STREET).test(keyOfName(name).replace("start", ""))) ?? fields[0];
  const [on, from, to] = [surest(named("on")), surest(named("from")), surest(named("to"))];
  const [[type], [limits]] = [named("type"), named("limits")];
  const ends = from && to ? [from, to] : limits ? [limits] : [];
  if (!on || ends.length === 0) return undefined;
  return {
    fields: [on, ...(type ? [type] : []), ...ends],
    textOf(cellIn, { typeFirst, stretchWords: [since, until], words }): string | undefined {
      const parts = [cellIn(on), type ? cellIn(type) : ""];
      const street = (typeFirst ? parts.reverse() : parts).join(" ").trim();
      const [first = "", second] = ends.map(cellIn);
      if (!cellIn(on) || !first || [first, second].some((end) => end && WHEN.test(end))) return undefined;
      if (second === undefined)
        return words.between.has(keyOfName(limits ?? ""))
          ? `${street} ${[...words.between][0]} ${first}`
          : `${street}: ${first}`;
      return second ? `${street} ${since} ${first} ${until} ${second}` : `${street} & ${first}`;
    },
  };
}

/** A lot's id in one field, or its map and its lot in two or three. */
export function lotFields(names: string[]): FieldPhrase | undefined {
  const named = (kind: string): string[] => names.filter((name) => lotColumnOf(name) === kind).slice(0, 1);
  const [whole, above, lot] = [named("parcel"), [...named("map"), ...named("block")], named("lot")];
  const alone = lot.filter((name) => keyOfName(name).startsWith("parcel"));
  const fields = whole.length ? whole : above.length && lot.length ? [...above, ...lot] : alone;
  if (fields.length === 0) return undefined;
  return {
    fields,
    textOf(cellIn, { lotWord }): string | undefined {
      const id = fields.map(cellIn).filter(Boolean).join("-");
      const isId =
        cellIn(fields.at(-1) as string) && /\d/.test(id) && !/\p{L}{4}| \p{Ll}{2}/u.test(id.replace(" and ", ""));
      return isId
        ? `${lotWord}${/[,;&]| and /.test(id) && lotWord === "Parcel" ? "s" : ""} ${id.replaceAll(";", ",")}`
        : undefined;
    },
  };
}
