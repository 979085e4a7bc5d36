import type { Edit } from "./edit.ts";

export const IN_ANOTHER_TOWN = "geo_reason=outside-town";

/** What an edit does, as a sentence without its full stop. */
export function describeEdit({ change, title }: Pick<Edit, "change" | "title">): string {
  const record = title === null ? "a record that has gone" : `“${title}”`;
  switch (change.kind) {
    case "value":
      return change.value
        ? `Set ${change.field} of ${record} to “${change.value}”`
        : `Cleared ${change.field} of ${record}`;
    case "merge":
      return `Merged ${change.spellings.flatMap((one) => (one === change.into ? [] : `“${one}”`)).join(", ")} into “${change.into}”, in ${change.field}`;
    case "hide":
      return `Hid ${record}`;
    case "hide-where":
      return `Hid every record where ${change.where.map((one) => (one === IN_ANOTHER_TOWN ? "the address is in another town" : one)).join(" and ")}`;
    case "add":
      return `Added ${record}`;
    case "join":
      return `Joined ${change.fields.map(({ name }) => name).join(", ")} from ${change.with}, by ${change.field ?? "place"}`;
    case "column":
      return `Added the column ${change.name}`;
    case "line-up":
      return `Lined up ${change.field} of ${change.source} as ${change.column}, in the merged view`;
  }
}
