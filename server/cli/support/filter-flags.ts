import type { Command } from "commander";

export interface FilterFlags {
  asOf?: string;
  merged?: true;
  search?: string;
  where?: string[];
  district?: string[];
  polygon?: string;
  bbox?: string;
  pinned?: string;
  near?: string;
  within?: string;
  nearWhere?: string[];
}

/** The flags that say which of a layer's features are wanted. */
export function withFilterFlags(command: Command): Command {
  const another = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  return command
    .option("--as-of <date>", "the layer as it was at the end of this day in the town, or at this ISO time")
    .option("--merged", "one row for each business or home, from all the layer's sources")
    .option("--search <words>", "only features that have these words")
    .option("--where <condition>", "such as 'category=Health' or 'price>=1000'; may be repeated", another)
    .option("--district <name>", "only features in this district, or in SET/NAME; may be repeated", another)
    .option("--polygon <corners>", "only features in this area: longitude,latitude,longitude,latitude…")
    .option("--bbox <edges>", "only features in this box: west,south,east,north")
    .option("--pinned <yes|no>", "only features with a pin, or only those without")
    .option("--near <layer>", "only features near one of this layer's; adds the nearest and its distance")
    .option("--within <distance>", "how near, such as 500ft or 0.5mi (default: 500ft in the US, and 150m elsewhere)")
    .option("--near-where <condition>", "a condition on the other layer's features; may be repeated", another);
}

/** The filter as a query string, with any other parameters that have a value. */
export function filterQuery(flags: FilterFlags, others: Record<string, string | undefined>): string {
  const { search: q, asOf, where, district, polygon, bbox, pinned, near, within, nearWhere } = flags;
  const all = {
    q,
    asOf,
    merged: flags.merged && "yes",
    where,
    district,
    polygon,
    bbox,
    pinned,
    near,
    within,
    nearWhere,
    ...others,
  };
  const pairs = Object.entries(all).flatMap(([name, values]) =>
    [values ?? []].flat().map((value): [string, string] => [name, value]),
  );
  return String(new URLSearchParams(pairs));
}
