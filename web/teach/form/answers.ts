import type { FormField, FormView } from "../../../server/contract/forms.ts";
import type { OpenedPage } from "../../../server/contract/teaching.ts";
import type { SearchForm } from "../../../server/model/source/search-form.ts";
import { type Draft, startOf, withChoices, withLesson, withPage } from "../draft.ts";

const ZIP_CODES = /^\s*(\d{5}\s*)+$/;

/** What the person has put in a form so far. */
export interface Filling {
  /** Only the fields that were touched: the others are sent as the site gives them each day. */
  values: Record<string, string[]>;
  /** The field that takes each of a list of values. */
  eachField?: string;
  /** A line for each, as typed, or the options that were chosen. */
  eachValues: string[];
  button?: string;
}

export function fillingOf({ fields }: FormView, form?: SearchForm | null): Filling {
  const saved = fields.flatMap((field) => {
    const answer = form?.fields[field.name];
    if (answer === undefined) return [];
    const all =
      typeof answer === "boolean" ? field.options.filter(() => answer).map(({ value }) => value) : [answer].flat();
    return [[field.name, all.map((given) => optionFor(field, given))]];
  });
  const each = fields.find(({ name }) => form?.each?.[name]);
  const eachValues = each ? (form?.each?.[each.name] ?? []).map((given) => optionFor(each, given)) : [];
  return { values: Object.fromEntries(saved), eachField: each?.name, eachValues, button: form?.button };
}

export function searchFormOf(view: FormView, filling: Filling): SearchForm {
  const { values, eachField } = filling;
  const fields = Object.entries(values)
    .filter(([name]) => name !== eachField)
    .map(([name, all]) => [name, all.length === 1 ? all[0] : all]);
  // With no field named, nothing but its button would tell this form from the page's others.
  const [first] = view.fields;
  const untouched = first && !fields.length && !eachField ? [[first.name, first.values]] : [];
  return {
    fields: Object.fromEntries([...fields, ...untouched]),
    each: eachField ? { [eachField]: listedValues(view, filling) } : undefined,
    button: buttonOf(view, filling),
  };
}

/** A list may be pasted from a column, from a row, or from a sentence. On several lines, a comma is part of its value. */
export function listedValues({ fields }: FormView, { eachField, eachValues }: Filling): string[] {
  if (fields.find(({ name }) => name === eachField)?.kind !== "text") return eachValues;
  const lines = eachValues.filter((line) => line.trim());
  const isRow = (line: string): boolean => lines.length === 1 || /^[\d\s,;-]+$/.test(line);
  const parts = lines.flatMap((line) => line.split(ZIP_CODES.test(line) ? /\s+/ : isRow(line) ? /[,;\t]/ : "\t"));
  return [...new Set(parts.map((part) => part.trim()).filter(Boolean))];
}

/** The one that was chosen, or else the first after the last field that was filled in. */
export function buttonOf({ fields, buttons }: FormView, { values, eachField, button }: Filling): string | undefined {
  const last = fields.findLastIndex(({ name }) => name === eachField || Object.hasOwn(values, name));
  const sending = buttons.filter(({ label }) => !/^(clear|reset|cancel)\b/i.test(label));
  const likely = sending.find(({ after }) => after > (last < 0 ? fields.length - 1 : last)) ?? sending[0];
  return (buttons.find(({ id, label }) => id === button || label === button) ?? likely)?.id;
}

/** Shows a search's results. Pages that no example was taken from, such as the empty form, are closed. */
export function withResults(draft: Draft, form: SearchForm, page: OpenedPage): Draft {
  const { pages, examples } = draft.teaching.list;
  const taught = pages.filter((id) => examples.some((example) => example.page === id));
  const start = startOf(draft).split(/\s+/).includes(page.link) ? startOf(draft) : page.link;
  const chosen = withChoices({ ...draft, render: false }, { form, start, loadMore: undefined, paging: undefined });
  return withPage(withLesson(chosen, { pages: taught }), page);
}

function optionFor({ options }: FormField, given: string): string {
  const isGiven = ({ label }: { label: string }): boolean => label.toLowerCase() === given.toLowerCase();
  return (options.find(({ value }) => value === given) ?? options.find(isGiven))?.value ?? given;
}
