import { keyOfName, readColumnName } from "../town/column-names.ts";

/** What a field is for, going by its name. */
export type FieldRole = keyof typeof ROLE_NAMES | "unit" | "phone" | "postcode";

const LICENCE = "(licen[cs]e|lic|permit|registration|reg|certificate|cert|licenca|licencia|alvara|registro|permis)";
const NUMBER = "(n|no|nr|num|nbr|number|numero|id)";
const OWNER =
  "(business|company|establishment|facility|store|shop|restaurant|vendor|premises|outlet|practice|merchant|firm)";

/** Each is tried on the name in lower case, with only its letters and digits. The first that fits has the field. */
const ROLE_NAMES = {
  // "Licence No.", "STR permit #", "Nº do alvará"
  licence: `(${OWNER}|str|rental|city|town|state|food)?(${LICENCE}${NUMBER}?|${NUMBER}(d[aeo])?${LICENCE})`,
  // "Expiry Date", "Valid until"
  expires: `${LICENCE}?((dateof)?(expir[a-z]*|exp(date|dt)?)|(valid|good)(until|till|to|through|thru)|enddate|(data)?(de)?(validade|vencimi?ento))`,
  status: `(${LICENCE}|${OWNER}|current|operat(ing|ional))?(status|standing|situacao|statut|active)(desc(ription)?)?`,
  // "Owner", "Legal business name", "Razão social"
  legalName: `${LICENCE}?(legal(entity|business)?|owner|licensee|holder|operator|corporat(e|ion)|entity|applicant|proprietor|host|landlord|registrant)s?(name)?|razaosocial|razonsocial|raisonsociale`,
  // "DBA", "Trading as", "Nome fantasia"
  tradeName: `${OWNER}?(dba|doingbusinessas|trad(e|ing)(as)?|aka|assumed)(name)?|nomefantasia|nombrecomercial|enseigne`,
  name: `${OWNER}(name)?|nameof(the)?${OWNER}|(full)?name|nome|nombre|nom|group|organi[sz]ation`,
  title: "title|headline|titulo|titre",
  bedrooms: "bed(room)?s?|br|quartos|dormitorios|habitaciones|chambres|zimmer",
  bathrooms: "bath(room)?s?|banheiros|banos",
  floorArea: "square(feet|footage|met(re|er)s)|sqft|sqm|floorarea",
  rent: "(monthly|asking)?rent|aluguel|alquiler|renta|loyer|miete",
  price: "price|preco|precio|prix|preis",
};
const PATTERNS = Object.entries(ROLE_NAMES).map(([role, names]) => ({ role, pattern: new RegExp(`^(${names})$`) }));
const OWN_PHONE = new RegExp(`^(${OWNER}|contact)?$`);
const CODE_ROLES = ["licence", "unit", "phone", "postcode"];
/** `parcel_id`, `Case No.`, `OBJECTID`, `Account #`; but not `paid`, or `Number of rooms`. */
const CODE_NAME = /(^|[\W_])(id|no|nbr|number|code)\.?$|#$|^(object|f|g|o|uu)id$/i;

export function roleOf(field: string): FieldRole | undefined {
  const { meaning, qualifier = "" } = readColumnName(field) ?? {};
  if (meaning === "postcode" || (meaning === "unit" && !qualifier)) return meaning;
  if (meaning === "phone" && OWN_PHONE.test(qualifier)) return meaning;
  const key = keyOfName(field);
  return PATTERNS.find(({ pattern }) => pattern.test(key))?.role as FieldRole | undefined;
}

/** Its digits name something and measure nothing, so they stay text. */
export function isCodeField(field: string): boolean {
  return CODE_ROLES.includes(roleOf(field) ?? "") || CODE_NAME.test(field.replace(/([a-z])([A-Z])/g, "$1 $2"));
}
