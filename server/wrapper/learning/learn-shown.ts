import { isTag } from "domhandler";
import { textsOf } from "../../model/record.ts";
import { type Tidying, viewOf } from "../../page/view.ts";
import { findObjects, scopesOf } from "../assemble.ts";
import { hidesEmail } from "../hidden-emails.ts";
import { landmarksOf } from "../notices.ts";
import { pageScope } from "../rules/scope.ts";
import { hintsInView } from "../view-offsets.ts";
import { type FieldPattern, isNested, type ObjectPattern, type Wrapper } from "../wrapper.ts";
import { learnObject } from "./learn-object.ts";
import { type Examples, everyText, fieldNames, type Settings, Unlearnable } from "./lesson.ts";
import { mapTexts, partsOn, spellingOn } from "./respell.ts";

export type Shown = Pick<Wrapper, "tidy" | "landmarks" | "documents"> & { record: ObjectPattern };
type Choices = Omit<Settings, "hints" | "isComplete">;

/** Learns the values that pages show, on the tidiest view of the pages that the examples allow. */
export function learnShown(examples: Examples, choices: Choices): Shown {
  const asides = (["hidden", "struck"] as const).filter((tidying) => keepsValues(examples, tidying));
  const changesBy = (tidy: Tidying[]): string => examples.map(({ page }) => viewOf(page, tidy).changes).join(";");
  const options: Tidying[][] = [[...asides, "rowspan"], asides, []];
  let fault: unknown;
  for (const [n, tidy] of options.entries()) {
    if (n > 0 && changesBy(tidy) === changesBy(options[n - 1] ?? [])) continue;
    try {
      return learnOnViews(examples, tidy, choices);
    } catch (error) {
      if (!(error instanceof Unlearnable)) throw error;
      fault = error;
    }
  }
  throw fault;
}

function keepsValues(examples: Examples, tidying: Tidying): boolean {
  return examples.every(({ page, records }) => {
    const view = viewOf(page, [tidying]).page;
    return view === page || textsOf(records).every((text) => spellingOn(view, text) ?? partsOn(view, text));
  });
}

function learnOnViews(taught: Examples, tidy: Tidying[], choices: Choices): Shown {
  const views = taught.map(({ page }) => viewOf(page, tidy));
  const examples = views.map((view, n) => {
    const example = taught[n] as Examples[number];
    return { ...example, page: view.page, hints: hintsInView(view, example.hints) };
  });
  const record = learnPattern(examples, choices);
  const scopes = examples.map(({ page }) => pageScope(page));
  const { each } = record;
  const isRows =
    each && scopes.every((scope) => scopesOf(each, scope).every(({ root }) => isTag(root) && root.name === "tr"));
  // A record of several rows would have a cell that spans them several times over.
  if (!isRows && views.some(({ repeats }) => repeats.size)) throw new Unlearnable("the records are not rows");
  const kept = tidy.filter((tidying) => isRows || tidying !== "rowspan");
  const pages = each
    ? []
    : scopes.flatMap((scope) => findObjects(record, scope).map((found) => ({ page: scope.page, found })));
  const landmarks = landmarksOf(pages);
  const documents = taught.some(({ page }) => page.isDocument);
  return {
    record,
    ...(kept.length > 0 && { tidy: kept }),
    ...(landmarks && { landmarks }),
    ...(documents && { documents }),
  };
}

/** A value that lies in nodes apart is learned as a list of its parts, and then joined. */
function learnPattern(examples: Examples, choices: Choices): ObjectPattern {
  const scattered = fieldNames(examples.flatMap(({ records }) => records)).filter(
    (name) => !everyText(examples, name, spellingOn),
  );
  const lessons = examples.map(({ page, records, not }) => ({
    within: pageScope(page),
    not,
    records: records.map((record) =>
      mapTexts(record, (text, name) => (scattered.includes(name) ? (partsOn(page, text) ?? [text]) : text)),
    ),
  }));
  const hints = new Map(examples.map((example) => [example.page, example.hints]));
  const pattern = learnObject(lessons, { ...choices, hints, isComplete: false });
  const fields = pattern.fields.map((field): FieldPattern => {
    if (isNested(field)) return field;
    // A hidden e-mail address is left out with a remark, where a blank is left out with none.
    const { blanks: all, ...rest } = field;
    const blanks = all?.filter((blank) => !hidesEmail(blank));
    return { ...rest, ...(blanks?.length && { blanks }), ...(scattered.includes(field.name) && { take: "joined" }) };
  });
  return { ...pattern, fields };
}
