import type { DataRecord } from "../record.ts";
import { isAnothers, keyOfName } from "../town/column-names.ts";
import type { Geocoding, Location } from "../town/geocoding.ts";
import { roleOf } from "./field-roles.ts";
import type { Grant, Layer } from "./layer.ts";
import { fieldsOfLayer } from "./layer-columns.ts";

const PERSON =
  /owner|applicant|petitioner|appellant|tenant|landlord|resident(?!ial)|occupant|contact|holder|licensee|proprietor|registrant|complainant|request[eo]r|reporter|submitter|seller|buyer|host|agent|manager|deceased|relative|surviv|proprietari|requerente|propietari|solicitante/;
const REACHING = /phone|mobile|^(tel|cell|fax|ph)(\d|no|number)?$|telefon|celular|whatsapp|mail|courriel/;
const PRIVATE_FACT =
  /(first|last|given|family|full|sur|maiden)name|birth|^(dob|born|ssn|cpf|ein|taxid)$|socialsecurity/;
const NOT_A_PERSON = /web|url|registered|bill/;
const E_MAIL = /[\w.+-]@[\w-]+\.\w/;
const PHONE = /(\(\d{2,4}\) ?\d{3,5}|(?<![\d.])\d{3}[ .-]\d{3})[ .-]\d{4}(?![\d-])/;
const ADDRESS = /addr|street|location|endereco|direccion|adresse|anschrift/;
const LINK = /url|link|href/;

/** Whether a field's name, or any of these values of it, is that of a person or of a way to reach one. */
export function looksPersonal(field: string, values: string[]): boolean {
  const key = keyOfName(field);
  const isNamed =
    PERSON.test(key) ||
    REACHING.test(key) ||
    PRIVATE_FACT.test(key) ||
    (isAnothers(key) && !NOT_A_PERSON.test(key)) ||
    roleOf(field) === "phone";
  return isNamed || values.some((value) => E_MAIL.test(value) || PHONE.test(value));
}

/** The layer with only the granted fields. One that has no others, and no edits, is read as it is stored. */
export function underGrant(layer: Layer, granted: string[]): Layer {
  const withheld = fieldsOfLayer(layer).flatMap(({ name }) => (granted.includes(name) ? [] : name));
  const areaSets = layer.areaSets?.filter(({ key }) => granted.includes(key));
  if (!withheld.length && !layer.edits) return { ...layer, areaSets };
  const parts = layer.parts.map((part) => ({
    ...part,
    contents: { ...part.contents, fields: part.contents.fields.filter(({ name }) => granted.includes(name)) },
  }));
  const fields = fieldsOfLayer({ ...layer, parts }).map(({ name }) => name);
  return { ...layer, parts, areaSets, grant: grantOf(layer, fields, withheld) };
}

export function grantOf({ parts }: Layer, fields: string[], withheld: string[]): Grant {
  const locates = (field: string): boolean =>
    parts.some(({ locatedBy }) => locatedBy.includes(field)) ||
    (ADDRESS.test(keyOfName(field)) && !looksPersonal(field, []) && !isAnothers(keyOfName(field)));
  return {
    fields,
    hidesAddress: withheld.some(locates),
    hidesLinks: withheld.some((field) => LINK.test(keyOfName(field))),
  };
}

export function grantedRecord(record: DataRecord, fields: string[]): DataRecord {
  return Object.fromEntries(Object.entries(record).filter(([field]) => fields.includes(field)));
}

/** Only its result. Its working quotes the record, and so may a person's decision. */
export function grantedGeocoding(geocoding: Geocoding, { hidesAddress }: Grant): Geocoding {
  const shown = (location: Location): Location => {
    const { lon, lat, precision, blurMetres } = location;
    return hidesAddress ? { lon, lat, precision, blurMetres, address: "" } : location;
  };
  const result = { score: geocoding.score, reason: geocoding.reason, evidence: [] };
  switch (geocoding.status) {
    case "matched":
      return {
        ...result,
        status: "matched",
        location: shown(geocoding.location),
        others: geocoding.others?.map(shown),
      };
    case "approximate":
      return { ...result, status: "approximate", location: shown(geocoding.location) };
    case "ambiguous":
      return { ...result, status: "ambiguous", rivals: geocoding.rivals.map(shown) };
    default:
      return { ...result, status: "unmatched" };
  }
}
