import { keyOfName } from "./column-names.ts";

/** In lower case, with only letters and digits. The first that fits has the name. */
const NAMES = {
  /** A whole id, as people write it. */
  parcel:
    "ml|mbl|mblu|sbl|bbl|apn|ain|pin(1[04])?|tms|tmk|pcn|upi|folio|printkey|pamspin|mappar(cel)?|map(and)?(block|blk)?(and)?lot(unit)?|platlot|(block|blk)(and)?lot|taxlot|tlid|taxmap(lot|parcel)|(parcel|parc|par|prcl|pcl)(id|no|nbr|num|number|numb|code|key|ref)|inscricao(imobiliaria|cadastral)?|indicecadastral|indicacaofiscal|iptu",
  /** A database's id for it, by which another table may be joined. */
  otherId: "(loc|gis|gispar|prop|property|p|tax|stateparcel)id|gispin|gislink|acct|account",
  map: "(tax)?map|plat|sheet|section|sec|setor",
  block: "block|blk|quadra|quarteirao",
  lot: "lot|parcel|lote",
};

const PATTERNS = Object.entries(NAMES).map(([kind, names]) => ({
  kind: kind as keyof typeof NAMES,
  pattern: new RegExp(`^(assessors?|assessing|tax|num|numero|cod)?(${names})(id|no|nbr|num|number)?$`),
}));

/** What part of a lot's id a column's name says that it holds. */
export function lotColumnOf(name: string): keyof typeof NAMES | undefined {
  const key = keyOfName(name);
  return PATTERNS.find(({ pattern }) => pattern.test(key))?.kind;
}
