import { roleOf } from "./field-roles.ts";

/** `food-trucks` and `foodTrucks` as "Food trucks". */
export function labelOf(name: string): string {
  const words = name
    .replace(/[-_]+/g, " ")
    .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (capital) => ` ${capital.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The area "3" of the file `wards.geojson` is "ward 3". A name that is a word stands alone. */
export function areaLabel({ file, name }: { file: string; name: string }): string {
  const kind = labelOf(file.replace(/[.#/].*/, ""))
    .toLowerCase()
    .replace(/s$/, "");
  return /\p{L}{3}/u.test(name) ? name : `${kind} ${name}`;
}

/** The field that best names a record: a business's name or a headline, or else the first. */
export function titleFieldAmong(fields: string[]): string | undefined {
  const [named] = ["tradeName", "name", "title"].flatMap((role) => fields.filter((field) => roleOf(field) === role));
  return named ?? fields[0];
}
