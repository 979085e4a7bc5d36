import type { Command } from "commander";
import type { Sent } from "../../contract/sent.ts";
import type { MapSetup } from "../../contract/town.ts";
import { dayIn } from "../../lib/day-in.ts";
import type { Place, PlaceEvent, PlaceOccupant, PlaceSummary } from "../../model/analysis/place.ts";
import { NotFoundError } from "../../model/errors.ts";
import { textsOf } from "../../model/record.ts";
import type { ApiClient } from "../support/api-client.ts";
import { queryOf } from "../support/download.ts";
import { show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

interface PlaceFlags {
  split?: string;
  join?: string[];
  json?: boolean;
}

const SHOWN_PLACES = 20;
const ROW_WIDTH = 110;
/** As `larkfield:main-street:12`. */
const PLACE_ID = /^\S+:\S+$/;

export function addPlaceCommand(program: Command): void {
  program
    .command("place")
    .description("show all that every layer says about an address, and split or join its listings")
    .argument("[address...]", "an address, a place's id or words to look for (default: where most layers meet)")
    .option("--split <id>", "take this listing out from those that it is merged with")
    .option("--join <id...>", "make one business or home of these listings")
    .option("--json", "print JSON")
    .action((words: string[], flags: PlaceFlags, command: Command) =>
      withApi(command, (api) => showPlace(api, words.join(" "), flags)),
    );
}

async function showPlace(api: ApiClient, text: string, { split, join, json }: PlaceFlags): Promise<void> {
  const found = PLACE_ID.test(text)
    ? undefined
    : await api.get<PlaceSummary[]>(`/api/places?${queryOf({ q: text, limit: SHOWN_PLACES })}`);
  if (found && found.length !== 1) {
    if (!found.length)
      throw new NotFoundError(text ? `No layer has anything at "${text}".` : "No layer has a pin yet.");
    if (split || join) throw new NotFoundError(`"${text}" fits several places. Give one's address or id.`);
    const rows = found.map(({ id, address, listings, layers }) => [address, String(listings), layers.join(", "), id]);
    return json
      ? console.log(JSON.stringify(found, null, 2))
      : show(table([["ADDRESS", "LISTINGS", "LAYERS", "ID"], ...rows]));
  }
  const path = `/api/places/${encodeURIComponent(found?.[0]?.id ?? text)}`;
  if (split) await api.post(`${path}/split`, { feature: split });
  if (join) await api.post(`${path}/join`, { features: join });
  const place = await api.get<Place>(path);
  if (json) return console.log(JSON.stringify(place, null, 2));
  const head = [place.address || place.pin.join(", "), ...place.districts.map(({ name }) => name)].join(", ");
  const zone = (await api.get<MapSetup>("/api/map")).town?.timezone ?? "UTC";
  const events = place.events.map((event) => eventRow(event, zone));
  show(
    [
      `${head} [${place.id}]`,
      ...place.occupants.map((one) => describeOccupant(one, zone)),
      table(events),
      `Days are in ${zone}.`,
    ].join("\n\n"),
  );
}

function describeOccupant(
  { name, unit, current, saysClosed, listings, ties, splits }: Sent<PlaceOccupant>,
  zone: string,
): string {
  const lines = [
    ...listings.flatMap(({ id, layer, firstSeen, lastSeen, current, record }) => [
      `${layer}, ${dayIn(zone, firstSeen)} to ${dayIn(zone, lastSeen)}${current ? "" : ", no longer here"} [${id}]`,
      `  ${textsOf(record).join(" | ").slice(0, ROW_WIDTH)}`,
    ]),
    ...ties.map(
      ({ evidence, link }) =>
        `merged: ${link ? `joined by ${link.decidedBy}` : ["same address", ...evidence].join(", ")}`,
    ),
    ...splits.map(({ features, decidedBy }) => `kept apart by ${decidedBy}: ${features.join(" and ")}`),
  ];
  const closure = saysClosed && (current ? `listed, but a source says "${saysClosed}"` : saysClosed);
  return [[name, unit, closure].filter(Boolean).join(", "), ...lines].join("\n  ");
}

function eventRow({ at, change, layer, name, fields = [], to }: Sent<PlaceEvent>, zone: string): string[] {
  const changes = fields.map(({ field, before, after }) => `${field}: ${textsOf(before)} → ${textsOf(after)}`);
  return [
    dayIn(zone, at),
    change.replace("-", " "),
    layer,
    name,
    (to?.address ?? changes.join("; ")).slice(0, ROW_WIDTH),
  ];
}
