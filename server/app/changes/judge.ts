import { coordinatesOf } from "../../formats/layer/values.ts";
import type { Cause, FeatureChange, Why } from "../../model/layer/changes.ts";
import { BY_HAND } from "../../model/layer/edit.ts";
import type { LayerFeature } from "../../model/layer/layer.ts";
import { fieldsOfLayer } from "../../model/layer/layer-columns.ts";
import type { Change } from "../../model/source/run.ts";
import { hidesByField } from "../../store/changes/causes.ts";
import { captioner, comparer, type Differences, isSaid, toldDifferences } from "./differences.ts";
import { cannotHonour } from "./earlier-layer.ts";
import type { Pair } from "./pair.ts";
import type { Suspect } from "./suspects.ts";

export interface Comparing extends Pair {
  /** What bears on every feature. */
  shared: Cause[];
}

export interface Case extends Suspect {
  id: string;
  before?: LayerFeature;
  now?: LayerFeature;
  /** On the side that lacks it, its source has it. */
  isHidden: boolean;
}

type Verdict = Pick<FeatureChange, "change" | "isNews"> & { why: Why; at: Date; differences?: Differences["values"] };

/** Gives a function for a feature's net change, if it has one. */
export function judge(how: Comparing): (found: Case) => FeatureChange | undefined {
  const { earlier, present, isVisitor } = how;
  const compare = comparer(earlier.layer, present);
  const [captionThen, captionNow] = [captioner(earlier.layer), captioner(present)];
  const fields = new Set(fieldsOfLayer(present).map(({ name }) => name));
  return (given) => {
    // The time of a change to a private field is private too, unless nothing else explains the difference.
    const told = given.causes.filter(({ field }) => !field || fields.has(field));
    const found = { ...given, causes: told.length ? told : given.causes };
    const { id, before, now, departed } = found;
    const verdict = before && now ? altered(how, found, compare(before, now), fields) : cameOrWent(how, found);
    if (!verdict) return undefined;
    const { change, why, at, isNews, differences = [] } = verdict;
    const shown = now ?? before;
    const last = before ? captionThen(before) : departed;
    return {
      ...{ id, change, kind: change, at, isNews },
      why: isVisitor ? null : why,
      caption: (now ? captionNow(now) : last) ?? null,
      pin: shown && coordinatesOf(shown),
      differences: toldDifferences(differences, !isVisitor),
    };
  };
}

function cameOrWent(how: Comparing, found: Case): Verdict | undefined {
  const { before, now, departed, isHidden, causes } = found;
  const verdict = (change: Change, why: Why): Verdict => ({
    change,
    why,
    at: causeOf(how, found, change).at,
    isNews: true,
  });
  if (now) {
    // What it was is no longer known, so it may differ in anything.
    if (departed) return { ...verdict("changed", "source-added"), isNews: false };
    if (isHidden) return verdict("added", "shown");
    if (now.url === BY_HAND.url) return verdict("added", "edited");
    return verdict("added", causeOf(how, found, "added").why === "source-added" ? "source-added" : "listed");
  }
  if (before) return verdict("gone", isHidden ? "hidden" : before.url === BY_HAND.url ? "undone" : "dropped");
  const leaving = causes.find(({ why }) => why === "source-removed" || why === "source-moved");
  if (departed && leaving) return { ...leaving, change: "gone", isNews: true };
  if (!mayHaveBeenShown(how, found)) return undefined;
  if (how.isVisitor) throw cannotHonour("What this layer showed then is no longer known.");
  return { ...verdict("gone", "hidden"), isNews: false };
}

function altered(how: Comparing, found: Case, differences: Differences, fields: Set<string>): Verdict | undefined {
  const { volatile = [], causes } = found;
  const edited = [...causes, ...how.shared].flatMap(({ why, field }) => (why === "volatile" ? [] : (field ?? [])));
  const keys = how.earlier.layer.edits?.joins.map(({ field }) => field) ?? [];
  // The earlier state has a volatile field as its version does, which may not be what was shown.
  const unreadable = volatile.filter(({ isChanged, isStillVolatile }) => isChanged || isStillVolatile);
  const values = differences.values.filter(({ column }) => !unreadable.some(({ field }) => field === column.field));
  const isVolatileChanged =
    unreadable.some(
      ({ field, isChanged }) => (fields.has(field) || keys.includes(field)) && (isChanged || edited.includes(field)),
    ) ||
    (how.earlier.isReread && values.length < differences.values.length) ||
    mayHaveBeenShown(how, found);
  const isAltered = differences.isRedrawn || values.some(({ column }) => !column.added);
  if (isAltered) {
    const isMoved =
      differences.isPinMoved || (differences.isRedrawn && causes.some(({ change }) => change === "moved"));
    const change = isMoved ? "moved" : "changed";
    const { why, at } = causeOf(how, found, change);
    const isNews = values.some(({ column }) => isSaid(column)) || (isMoved && why !== "geocoded");
    return { change, why, at, isNews, differences: values };
  }
  if (!isVolatileChanged && !values.length && !how.isReshaped) return undefined;
  const wanted: Why[] = isVolatileChanged ? ["volatile"] : ["areas", "columns"];
  const cause = [...causes, ...how.shared].find(({ why }) => wanted.includes(why)) ?? causeOf(how, found, "changed");
  return { change: "changed", why: isVolatileChanged ? "volatile" : cause.why, at: cause.at, isNews: false };
}

/** A rule hid records by a value that is lost, so the earlier state cannot tell whether this one was among them. */
function mayHaveBeenShown({ earlier }: Comparing, { volatile = [] }: Case): boolean {
  return volatile.some(({ field }) => hidesByField(earlier.layer, field));
}

/** The last time that its source made this very change. Otherwise its own last cause, or else the layer's. */
function causeOf({ shared, present }: Comparing, { causes, isHidden }: Case, change: Change): Cause {
  const latest = (some: Cause[]): Cause | undefined => some.toSorted((a, b) => Number(a.at) - Number(b.at)).at(-1);
  const isEdit = ({ why }: Cause): boolean => why === "edited" || why === "undone";
  const own = causes.filter(({ why }) => why !== "volatile");
  return (
    latest(
      isHidden
        ? [...own, ...shared].filter(isEdit)
        : own.filter((one) => change !== "changed" && one.change === change),
    ) ??
    latest(own) ??
    latest(shared.filter(isEdit)) ??
    latest([...causes, ...shared]) ?? { why: "columns", at: present.parts[0]?.publishedAt ?? new Date() }
  );
}
