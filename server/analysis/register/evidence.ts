import type { Sign } from "../../model/analysis/finding.ts";
import type { Relation } from "./relate.ts";

type Notes<Key extends keyof Relation> = Partial<Record<string & Relation[Key], [note: string, agrees: boolean]>>;

const NOTES: { [Key in "number" | "place" | "unit" | "name"]: Notes<Key> } = {
  number: {
    same: ["same number", true],
    near: ["number one slip apart", false],
    different: ["another number", false],
  },
  place: {
    same: ["same address", true],
    maybe: ["may be the same address", true],
    unknown: ["address not located", false],
    "next-door": ["next door", false],
    "in-circle": ["inside the circle", true],
    "by-circle": ["just outside the circle", false],
    other: ["another address", false],
  },
  unit: { same: ["same unit", true], different: ["another unit", false], unsure: ["unit not certain", false] },
  name: {
    same: ["same name", true],
    close: ["nearly the same name", true],
    partial: ["name partly alike", false],
    different: ["another name", false],
  },
};

export function signsOf({ number, place, unit, name, phone }: Relation): Sign[] {
  const notes = [
    number && NOTES.number[number],
    NOTES.place[place],
    place === "same" || place === "maybe" ? NOTES.unit[unit] : undefined,
    name && NOTES.name[name],
    phone ? (["same phone", true] as const) : undefined,
  ];
  return notes.flatMap((entry) => (entry ? { note: entry[0], agrees: entry[1] } : []));
}
