import type { UseQueryResult } from "@tanstack/react-query";
import type { AbutterList } from "../../../server/contract/abutters.ts";
import { type Parameters, useApi, withQuery } from "../../api.ts";
import type { AbutterView, Change } from "../view.ts";

type Subject = { text: string } | { layer: string; feature: string } | { point: number[] };

export interface Abutting {
  asked: AbutterView;
  /** What the list's routes take. Left out until a subject is chosen. */
  parameters?: Parameters;
  query: UseQueryResult<AbutterList>;
  /** It stays while a change to it is on its way, and never outlasts a refusal. */
  list?: AbutterList;
}

export const NO_ABUTTERS: Change = { abutters: undefined, within: undefined, add: undefined, drop: undefined };

export function useAbutters(asked: AbutterView | undefined): Abutting | undefined {
  const subject = asked && subjectParameters(asked.subject);
  const parameters = subject && { ...subject, within: asked.within, add: asked.add, drop: asked.drop };
  const query = useApi<AbutterList>(parameters && withQuery("/api/abutters", parameters), { keepPrevious: true });
  return asked && { asked, parameters, query, list: parameters && !query.error ? query.data : undefined };
}

/** Opens the panel on a subject, or on none. What was added and dropped belongs to the last. */
export function abuttersOf(subject?: Subject): Change {
  return { abutters: subject ? subjectText(subject) : "choose", add: undefined, drop: undefined };
}

/** Takes a lot off the list if it is on it, and otherwise puts it on. */
export function toggled({ asked: { add, drop }, list }: Abutting, parcel: string): Change {
  const without = (ids: string[]): string[] => ids.filter((id) => id !== parcel);
  if (drop.includes(parcel)) return { drop: without(drop) };
  const listed = list?.abutters.find((lot) => lot.parcel === parcel);
  if (!listed) return { add: add.includes(parcel) ? without(add) : [...add, parcel] };
  return { add: without(add), drop: listed.isAdded && add.includes(parcel) ? drop : [...drop, parcel] };
}

function subjectText(subject: Subject): string {
  if ("text" in subject) return `text:${subject.text}`;
  return "point" in subject ? `point:${subject.point}` : `feature:${subject.layer}/${subject.feature}`;
}

function subjectParameters(subject: string): Parameters | undefined {
  const [, kind, rest = ""] = /^(\w+):(.+)$/s.exec(subject) ?? [];
  const [first, second] = rest.split(kind === "point" ? "," : "/");
  if (kind === "point") return { lon: first, lat: second };
  if (kind === "feature") return { layer: first, feature: second };
  return kind === "text" ? { q: rest } : undefined;
}
