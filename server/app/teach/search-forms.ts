import { textContent } from "domutils";
import type { FormField, FormView } from "../../contract/forms.ts";
import type { OpenedPage } from "../../contract/teaching.ts";
import { idOfButton } from "../../crawl/forms/fill-form.ts";
import { captionOf, type Field, formsOn, labellerOn, postbackOf } from "../../crawl/forms/read-form.ts";
import { startRequests } from "../../crawl/paging.ts";
import type { Context } from "../../ingest/context.ts";
import { inPool, READING_A_PAGE } from "../../ingest/threads.ts";
import type { Actor } from "../../model/account.ts";
import type { PageRequest } from "../../model/source/page-request.ts";
import type { SearchForm } from "../../model/source/search-form.ts";
import { ancestorsOf } from "../../page/dom.ts";
import { tidy } from "../../page/visible-text.ts";
import type { Sql } from "../../store/db/database.ts";
import { getSource } from "../../store/sources/sources.ts";
import { secretsSentBy } from "../runs/shown-page.ts";
import { guardSecrets } from "../sources/guards.ts";
import { fetchPage } from "./fetch-page.ts";
import { loadPage, masked, openPage } from "./pages.ts";

const MAX_LABEL_LENGTH = 80;
// Past these, they are the buttons of a grid's rows.
const MAX_BUTTONS = 100;

/** The forms of an opened page that have something to fill in or to press. */
export const formsOfPage = inPool(import.meta.url, describeForms, READING_A_PAGE);

/** Sends a form as a crawl would, with the first of its values, and opens the results to teach from. */
export async function openSearch(
  context: Context,
  { url, form, source: name }: { url: string; form: SearchForm; source?: string },
  caller: Actor,
): Promise<OpenedPage> {
  const source = name === undefined ? undefined : await getSource(context.db, name);
  if (source) guardSecrets(caller, source.settings, { ...source.settings, form });
  const secrets = source ? await secretsSentBy(context, source.id) : [];
  const [request] = startRequests({ start: [url], form, paging: { from: 1, step: 1 } }) as [PageRequest];
  const fetched = await fetchPage(context, request, { source: source?.settings, walking: { form, next: false } });
  // The link to its next page is of no use outside its session.
  return { ...(await openPage(context.db, await masked(context.db, fetched, secrets), url)), next: undefined };
}

async function describeForms(sql: Sql, id: string): Promise<FormView[]> {
  const { page } = await loadPage(sql, id);
  const labelOf = labellerOn(page);
  const describe = (field: Field): FormField => {
    const { name, kind, tag, values } = field;
    const options = new Map(field.options.map((option) => [option.value, labelOf(option.tag) || option.value]));
    const own = tag.name === "input" && options.size > 1 ? undefined : labelOf(tag);
    return {
      name,
      label: (own || wordsBefore(field) || name.replace(/^.*\$/, ""))
        .replace(/\s*[:*\s]+$/, "")
        .slice(0, MAX_LABEL_LENGTH),
      kind: kind as FormField["kind"],
      options: [...options].map(([value, label]) => ({ value, label })),
      values,
    };
  };
  return formsOn(page).flatMap((form) => {
    const shown = form.fields.filter(({ kind }) => kind !== "hidden");
    const [fieldTags, buttonTags] = [new Set(shown.map(({ tag }) => tag)), new Set(form.buttons)];
    let after = 0;
    const buttons = form.controls.flatMap((tag) => {
      if (fieldTags.has(tag)) after++;
      // A postback with an argument is a grid's own: it sorts, pages or opens a row.
      return buttonTags.has(tag) && !postbackOf(tag)?.argument ? [{ tag, after }] : [];
    });
    const byId = new Map(
      buttons.slice(0, MAX_BUTTONS).map(({ tag, after }) => [idOfButton(form, tag), { label: captionOf(tag), after }]),
    );
    const view = {
      fields: shown.map(describe),
      buttons: [...byId].map(([id, rest]) => ({ id, ...rest })),
      refusal: form.refusal,
    };
    return shown.length || buttons.length ? [view] : [];
  });
}

/** Old forms are laid out in tables, with a field's words in the cell before it. */
function wordsBefore({ tag }: Field): string | undefined {
  const ancestors = ancestorsOf(tag);
  const legend = ancestors
    .find(({ name }) => name === "fieldset")
    ?.children.find((node) => "name" in node && node.name === "legend");
  for (const from of [tag, ...ancestors.filter(({ name }) => name === "td").slice(0, 1)]) {
    const before = [from.prev, from.prev?.prev].map((node) => (node ? tidy(textContent(node)) : "")).find(Boolean);
    if (before && before.length <= MAX_LABEL_LENGTH) return before;
  }
  return legend && tidy(textContent(legend));
}
