import { textsOf } from "../../model/record.ts";
import { matchNumbers } from "../licence-numbers.ts";
import { areAkin, isSameName, matchNames, type Name, namesToCompare } from "../names.ts";
import { areInTurn, areListedTogether, type Tenancy } from "./tenancy.ts";

/** What two tenancies have that no third does: a chain's phone, page, licence or name is not among these. */
export interface Shared {
  licence?: true;
  page?: true;
  phone?: true;
  name?: true;
  /** Their names begin alike, at one door. */
  firstWord?: true;
  /** A source kept one row for both, and has a number of its own for it too. */
  feature?: true;
  rowNumber?: true;
}

export interface Verdict {
  isSure: boolean;
  evidence: string[];
}

/** Two registers may both have a licence 1042, and are unlikely to share a longer number by chance. */
const MIN_DIGITS_OF_RARE_LICENCE = 5;

/** Whether one tenancy is another's business, at a new address or under a new name. Nothing, if there is no sign of it. */
export function whyContinued(one: Tenancy, other: Tenancy, shared: Shared): Verdict | undefined {
  const { licence, page, phone, feature, rowNumber } = shared;
  const names = namesToCompare(one, other);
  const likeness = matchNames(...names);
  const isHome = [one, other].some(({ stints }) => stints.some(({ last }) => last.isHome));
  // A landlord's phone and permit are on many homes. Only a source can say that it has corrected an address.
  if (isHome || !likeness) return feature && { isSure: true, evidence: ["same record in its source"] };
  if (areListedTogether(one, other)) return undefined;

  const name = isSameName(likeness) || areAkin(...names);
  const alike = name || likeness === "partial";
  const door = mayShareDoor(one, other);
  const inTurn = areInTurn(one, other, "anywhere");
  const licences = licencesInOneSource(one, other);
  const otherPhone =
    one.phones.length > 0 && other.phones.length > 0 && !one.phones.some((number) => other.phones.includes(number));
  const isNewTenant = door && !alike && (licences === "different" || hasNewTrade(one, other));
  const isReplaced = areInTurn(one, other, "in one source");
  const isCompanyOnly = !one.signs.length || !other.signs.length;
  const isOwnersNext =
    shared.name && isSameName(likeness) && isReplaced && matchNames(ownersOf(one), ownersOf(other)) === "same";

  const isSure =
    (licence && (licences === "same" || alike || phone || page || door)) ||
    (page && !isNewTenant && (phone || (otherPhone ? inTurn && (alike || door) : inTurn || alike))) ||
    (phone && (name || (alike && (door || inTurn)) || (door && !isNewTenant && (isReplaced || isCompanyOnly)))) ||
    (door && shared.name && name) ||
    (isOwnersNext && !otherPhone) ||
    (feature && name && (rowNumber || (shared.name && !(otherPhone && licences === "different")))) ||
    (feature && alike && door && !otherPhone && licences !== "different");
  const isPossible =
    phone ||
    page ||
    (licence && one.licences.some(({ keys }) => (keys[0]?.length ?? 0) >= MIN_DIGITS_OF_RARE_LICENCE)) ||
    (feature && !otherPhone && licences !== "different") ||
    (shared.name && name && (inTurn || !isPinned(one) || !isPinned(other))) ||
    (shared.firstWord && !otherPhone && !isReplaced);
  if (!isSure && !isPossible) return undefined;
  const notes = [
    licence && "same licence number",
    page && "same web page",
    phone && "same phone",
    likeness === "same" ? "same name" : alike && "a similar name",
    isOwnersNext && "same owner",
    door && "same address",
    feature ? "same record in its source" : inTurn && "one listing ended as the other began",
  ];
  return { isSure: Boolean(isSure), evidence: notes.flatMap((note) => note || []) };
}

/** An address that has no pin may be spelt in several ways, and mean several doors. */
function mayShareDoor(one: Tenancy, other: Tenancy): boolean {
  const [ours, theirs] = [one, other].map(({ stints }) =>
    stints.flatMap(({ place, last }) => [place, last.premises ?? place, ...last.mayBeAt]),
  ) as [string[], string[]];
  return ours.some((door) => theirs.includes(door));
}

function isPinned({ stints }: Tenancy): boolean {
  return stints[0]?.last.listing.geocoding.status === "matched";
}

/** The names that are on its licence, and not over its door. */
function ownersOf({ names, signs }: Tenancy): Name[] {
  return signs.length ? names.filter(({ letters }) => !signs.some((sign) => sign.letters === letters)) : [];
}

/** Only one source's numbers are sure to be of one kind. */
function licencesInOneSource(one: Tenancy, other: Tenancy): "same" | "different" | undefined {
  const matches = one.licences.map((number) =>
    matchNumbers(
      [number],
      other.licences.filter(({ source }) => source === number.source),
    ),
  );
  return matches.includes("same") ? "same" : matches.some(Boolean) ? "different" : undefined;
}

/** A pizzeria that becomes a nail salon has a new owner, even if the phone stays. */
function hasNewTrade(one: Tenancy, other: Tenancy): boolean {
  const agreements = one.stints.flatMap((a) =>
    other.stints.flatMap((b) => {
      const [was, is] = [a, b].map(({ last }) => textsOf(last.listing.record.category).join().toLowerCase());
      return a.source === b.source && was && is ? was === is : [];
    }),
  );
  return agreements.length > 0 && !agreements.includes(true);
}
