import { keyOfName } from "../model/town/column-names.ts";
import type { Columns, Meaning } from "../model/town/meanings.ts";
import { bestColumn, type Column } from "./profile-columns.ts";

const STATUS =
  /^(addr?|address|site|point|pt|record|rec|effective|logical|road|st|street|seg|segment)*(status|stat|lifecycle(stat|stage|status)?)(desc|code)?$|^(is)?(active|current|retired)$/;
const RETIRED =
  /^(retire|inactive|not active|historic|former|delete|removed|demolish|obsolete|expired|supersede|vacated|abandon|cancel|void|inativ|extint|exclu)/i;
/** NENA's `Expire`, Esri's `VALIDTODATE`, AddressBase's `END_DATE`. */
const ENDED = /^(expire(date)?|validto(date)?|effectiveto|enddate|retired?date|dateretired)$/;
/** Databases write such years for "no date". */
const LAST_EMPTY_YEAR = 1970;
const KIND = /mtfcc|cfcc|^f(eat|eature)?(code|type|class)(desc)?$|^(road|line|seg|segment)?(class|type)$/;
/** In TIGER's codes, only those that start with S are roads. */
const NOT_STREET =
  /^[CHKLPR]\d{4}$|^(river|creek|stream|canal|water|hydro|((major|minor) )?(rail(road|way)?|shoreline)|boundary|ferry|pipeline|power ?line)\b/i;

/** The columns which show that a row is no longer an address, or that a line is no street. */
export function guessUseColumns(columns: Column[], isLineLayer: boolean): Columns {
  const status = bestColumn(columns, ({ name, key, cells }) => STATUS.test(key) && 1 + +cells.some(retiredTest(name)));
  const ended = bestColumn(columns, ({ key }) => ENDED.test(key) && 1);
  const kind = bestColumn(
    isLineLayer ? columns : [],
    ({ key, cells }) => KIND.test(key) && (key === "mtfcc" || cells.some((cell) => NOT_STREET.test(cell))) && 1,
  );
  return {
    ...(status && { status: status.name }),
    ...(ended && { ended: ended.name }),
    ...(kind && { kind: kind.name }),
  };
}

/** Gives the reason, if a row has one, why no address may be matched to it. */
export function outOfUseTest(columns: Columns): (part: (meaning: Meaning) => string) => string | undefined {
  const isRetired = retiredTest(columns.status ?? "");
  return (part) => {
    if (isRetired(part("status")) || hasPassed(part("ended"))) return "retired";
    return NOT_STREET.test(part("kind")) ? "not a street" : undefined;
  };
}

function retiredTest(column: string): (status: string) => boolean {
  const key = keyOfName(column);
  // AddressBase's code for a historical address.
  if (key === "logicalstatus") return (status) => status === "8";
  const flag = /(active|current)$/.test(key)
    ? /^(no?|f|false|0)$/i
    : key.endsWith("retired")
      ? /^(y|yes|t|true|1)$/i
      : undefined;
  return (status) => RETIRED.test(status) || flag?.test(status) === true;
}

/** Of a date in any order, only the year is sure. ArcGIS gives milliseconds. */
function hasPassed(written: string): boolean {
  if (!written) return false;
  const isSure = /^\d{4}[-/]\d\d[-/]\d\d|^\d{11,13}$/.test(written);
  const date = isSure
    ? new Date(Number(written) || written.slice(0, 10))
    : new Date(`${/(?<!\d)(?:19|2\d)\d\d/.exec(written)?.[0]}-12-31`);
  return date.getUTCFullYear() > LAST_EMPTY_YEAR && date.getTime() < Date.now();
}
