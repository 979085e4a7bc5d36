/** The parts that follow a street, and the phone that often stands beside them. */
export type TailMeaning = keyof typeof NAMES;

/** What a column's name says that it holds. */
export interface ColumnName {
  meaning: TailMeaning;
  /** What stands before the meaning, run together: the `owner` of `Owner ZIP`. */
  qualifier: string;
  /** Whether the qualifier, if there is one, leaves it the row's own: `Site ZIP`, `Inc_Muni`. */
  isOwn: boolean;
  /** Whether only an address list means this by it. Elsewhere, a Region or a Community may be anything. */
  isLoose: boolean;
  /** Of a street's segment. */
  side?: "left" | "right";
}

/** In lower case, with only letters and digits. A Shapefile cuts names at ten letters. The first that fits has the name. */
const NAMES = {
  postcode: {
    sure: "zip(code?|cd)?5?|post(al)?(code?|cd)|zcta\\w*|cep|plz|cp|codepostal|codigopostal|postleitzahl|^postal",
  },
  unit: { sure: "unit|apt|apartment|suite|ste|flat|compl(emento)?|subbuilding|addr(ess)?(line)?2" },
  district: {
    sure: "bairro\\w*|barrio|colonia",
    loose:
      "district|n(eigh)?b(o|ou)?r?h\\w*|nhood|suburb|borough|quartier|ortsteil|stadtteil|dependentlocality|uninccomm?|^a[45]",
  },
  town: {
    sure: "city(town)?|town|municipali(ty)?|locality|cidade|municipio|ciudad|ville|(wohn)?ort|stadt|woonplaats",
    loose: "muni|comm(unity|une)?|^a3|^poname|^msag",
  },
  region: { sure: "state|province|uf", loose: "region|prov|^a1" },
  phone: { sure: "(tele)?phones?|tel|telefone?o?s?|mobile|cell" },
} satisfies Record<string, { sure: string; loose?: string }>;

const OWN =
  "addr(ess)?|site|situs|prop(erty)?|phys(ical)?|loc(ation)?|prem(ises?)?|post(al)?|usps|zip|msag|inc|nome?|nm|num?|cod?|business|company|facility|store";
const IS_OWN = new RegExp(`^(${OWN})*$`);
/** These run into the meaning with nothing to show where one ends: `OWNERCITY`, but not `ETHNICITY`. */
const RUNS_ON = new RegExp(`^(${OWN}|own(er)?|mail(ing)?|bill(ing)?|contact|home|work|job|applicant|l|r|left|right)*$`);
const PATTERNS = Object.entries(NAMES).flatMap(([meaning, names]) =>
  Object.entries(names).map(([kind, words]) => ({
    meaning: meaning as TailMeaning,
    isLoose: kind === "loose",
    pattern: new RegExp(`(?:${words})(?:name?|n|no|nr|num|nbr|number|numero|id)?(?<side>l|r|left|right)?$`, "y"),
  })),
);

/** A table may also say where the applicant lives, where the builder is based, or where the post goes. */
const ANOTHERS =
  /(?<![td]|kn)own|(?<=.{3})owner|mail|bill(?!board)|contact|agent|web|url|^ip|applic(?!ation)|^appl?addr|contractor|^contr|builder|architect|engineer|licensee|holder|permittee|petitioner|landlord|manager|taxpayer|complainant|reporter|attorney|correspond|postaladdr|registered|headq|^hq|requerente|solicitante|propriet/;
const MAX_NAME_LENGTH = 80;

export function readColumnName(name: string): ColumnName | undefined {
  const words = name.length > MAX_NAME_LENGTH ? [] : wordsOfName(name);
  const key = words.join("");
  const starts = new Set(words.map((_, at) => words.slice(0, at).join("").length));
  for (const { meaning, isLoose, pattern } of PATTERNS) {
    for (let at = 0; at < key.length; at++) {
      pattern.lastIndex = at;
      const match = pattern.exec(key);
      const before = key.slice(0, at);
      if (!match || !(starts.has(at) || RUNS_ON.test(before) || /^(zip|post.*code|bairro|n.*hood)/.test(match[0])))
        continue;
      const sideBefore = /^(l|r|left|right)$/.exec(before)?.[0];
      const side = match.groups?.side ?? sideBefore;
      const qualifier = sideBefore ? "" : before;
      return {
        meaning,
        qualifier,
        isOwn: IS_OWN.test(qualifier),
        isLoose,
        ...(side && { side: side.startsWith("l") ? "left" : "right" }),
      };
    }
  }
  return undefined;
}

/** Whether a column is about somebody's own address, and not the row's site. */
export function isAnothers(key: string): boolean {
  return ANOTHERS.test(key);
}

/** The name in lower case, with only its letters and digits. */
export function keyOfName(name: string): string {
  return wordsOfName(name).join("");
}

function wordsOfName(name: string): string[] {
  const plain = name.replace(/º/g, "").normalize("NFKD").replace(/\p{M}/gu, "");
  return (
    plain
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  );
}
