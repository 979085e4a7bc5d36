import { NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { Town } from "../../server/model/town/reference.ts";

const REGION_NAMES = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** Codes with a name that are not countries. */
const NOT_COUNTRIES = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];

const COUNTRIES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
  .filter((code) => !NOT_COUNTRIES.includes(code) && new Intl.Locale(`und-${code}`).region === code)
  .map((value) => ({ value, label: countryName(value) }))
  .filter(({ value, label }) => label !== value)
  .sort((a, b) => a.label.localeCompare(b.label));

export function countryName(code: string): string {
  return REGION_NAMES.of(code) ?? code;
}

/** The browser's own country, as a first guess. */
export function unnamedTown(): Town {
  const { region } = new Intl.Locale(navigator.language);
  return { name: "", country: COUNTRIES.find(({ value }) => value === region)?.value ?? "" };
}

export function isName(text: string): boolean {
  return /\p{L}/u.test(text);
}

export function TownForm({ town, onChange }: { town: Town; onChange(town: Town): void }): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
      <TextInput
        label="Town's name"
        maxLength={100}
        error={town.name.trim() && !isName(town.name) && "A name has a letter in it."}
        value={town.name}
        onChange={({ target }) => onChange({ ...town, name: target.value })}
      />
      <NativeSelect
        label="Country"
        data={[{ value: "", label: "Choose…" }, ...COUNTRIES]}
        value={town.country}
        onChange={({ target }) => onChange({ ...town, country: target.value })}
      />
    </SimpleGrid>
  );
}
