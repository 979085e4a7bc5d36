import type { TaughtSettings } from "../../server/contract/teaching.ts";
import { townZone } from "../parts/wording.ts";
import { type Choices, type Draft, startOf } from "./draft.ts";

const NIGHTLY = "0 3 * * *";
const NAME_WORDS = 4;

/** What the person has chosen, over the source's own settings or those of a new one. */
export function choicesOf(draft: Draft): Choices {
  const { settings: old, choices } = draft;
  const [opened] = Object.values(draft.pages);
  const first = draft.linked ? opened : draft.pages[draft.teaching.list.pages[0] ?? ""];
  return {
    name: old?.name ?? nameFrom(first?.title || first?.url || ""),
    layer: old?.layer,
    schedule: old ? old.schedule : NIGHTLY,
    timezone: old?.schedule && old.timezone,
    next: old?.next ?? true,
    loadMore: old?.loadMore,
    form: old?.form,
    documents: old?.documents,
    // Of documents it is asked, since neither answer is safe to assume.
    archive: old?.archive ?? (hasDocuments(draft) ? undefined : false),
    ...choices,
    start: startOf(draft),
  };
}

function hasDocuments({ pages, teaching }: Draft): boolean {
  return [...teaching.list.pages, ...(teaching.detail?.pages ?? [])].some((id) => pages[id]?.document);
}

/** As the server takes them. */
export function settingsOf(draft: Draft): TaughtSettings {
  const { name, layer, key, start, schedule, timezone, ...rest } = choicesOf(draft);
  return {
    ...rest,
    name: name.trim(),
    layer: layer?.trim() || (draft.settings?.layer && name),
    key: key?.length ? key : undefined,
    schedule: schedule || undefined,
    // With none of its own, a source follows the town's zone.
    timezone: draft.settings?.timezone || timezone !== townZone() ? (timezone ?? townZone()) : undefined,
    // People leave out the `https://`.
    start: start
      .trim()
      .split(/\s+/)
      .map((url) => (/^[\w-]+(\.[\w-]+)+(:\d+)?([/?]|$)/.test(url) ? `https://${url}` : url)),
    render: draft.render,
  };
}

/** "Pharmacies | Northby Guide" as `pharmacies`. */
function nameFrom(title: string): string {
  const [head = ""] = title.replace(/^https?:\/\/(www\.)?|\.\w+$/g, "").split(/ [|·–—:-] /);
  return (head.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, NAME_WORDS).join("-").slice(0, 63);
}
