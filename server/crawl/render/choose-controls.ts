import { groupBy } from "../../lib/group-by.ts";
import { wholeWords } from "../../lib/whole-words.ts";
import { plainWords } from "../detail-page.ts";
import { LOAD_LABEL, NEXT_LABEL, OTHER_WIDGET, PAGER, WORDS } from "../paging-words.ts";
import type { Control } from "./agent.ts";

/**
 * What a control looks like. `next` and `number` may replace the list's rows; `load` and `more` add to them; an
 * `unknown` one only lies just below the list.
 */
export type Kind = "load" | "next" | "number" | "more" | "unknown";
export type Candidate = Control & { kind: Kind };

const ORDER: Kind[] = ["load", "next", "number", "more", "unknown"];
const MORE = wholeWords(WORDS.more);
// One above the list and one below. Any more, and each record has its own.
const MAX_ALIKE = 2;
const MAX_UNKNOWN = 3;
// What acts in the reader's name, or goes back, is never tried.
const NOT_TO_PRESS =
  /sign|log ?(in|out)|subscri|regist|buy|cart|order|book|apply|send|submit|save|delete|remove|report|share|print|contact|call|like|follow|accept|agree|prev|back|first|last|sort|filter|\btabs?\b/i;

/** The controls that may give more of a list that is at its page `pageNumber`, the likeliest first. */
export function chooseControls(controls: Control[], pageNumber: number, isInFrame: boolean): Candidate[] {
  const alike = groupBy(controls, ({ label, names }) => `${names} ${label}`);
  const candidates = controls.flatMap((control) => {
    const kind = kindOf(control, pageNumber);
    const isOwn = (alike.get(`${control.names} ${control.label}`)?.length ?? 0) <= MAX_ALIKE;
    // A crawl follows a page's real next link itself, but cannot follow a frame's.
    const stays = !control.leaves || kind === "load" || kind === "more" || (isInFrame && kind !== "unknown");
    return kind && isOwn && stays && !OTHER_WIDGET.test(control.names + control.around) ? [{ ...control, kind }] : [];
  });
  const place = ({ kind, distance, leaves }: Candidate): number =>
    ORDER.indexOf(kind) * 1e6 + (leaves ? 1e5 : 0) + (distance < 0 ? 1e4 : distance);
  const sorted = candidates.sort((a, b) => place(a) - place(b));
  return [
    ...sorted.filter(({ kind }) => kind !== "unknown"),
    ...sorted.filter(({ kind }) => kind === "unknown").slice(0, MAX_UNKNOWN),
  ];
}

/** "Load more (37 remaining)" is still the control that was "Load more (47 remaining)". */
export function isLike(control: Candidate, worked: Candidate): boolean {
  const wording = ({ label }: Candidate): string => plainWords(label.replace(/\d+/g, ""));
  const isRenamed = control.names === worked.names && /\S \S/.test(control.names) && control.kind === worked.kind;
  return wording(control) === wording(worked) ? control.kind === worked.kind : isRenamed;
}

function kindOf({ label, names, around, distance, isAside }: Control, pageNumber: number): Kind | undefined {
  const words = plainWords(label);
  const isArrow = /^[›>→❯▶»]$/.test(label) && (distance >= 0 || PAGER.test(names + around));
  if (LOAD_LABEL.test(words)) return "load";
  if (NEXT_LABEL.test(words) || isArrow || (!words && /next/i.test(names + around.slice(0, 30)))) return "next";
  if (words === String(pageNumber + 1) && (distance >= 0 || PAGER.test(names + around))) return "number";
  if (distance < 0 || NOT_TO_PRESS.test(label)) return undefined;
  if (!MORE.test(words) && /\p{L}/u.test(words) && (/[›>→❯▶»]$/.test(label) || PAGER.test(names + around)))
    return "next";
  if (MORE.test(words) || /more/i.test(names)) return "more";
  return isAside || /^\d+$/.test(words) || NOT_TO_PRESS.test(names) ? undefined : "unknown";
}
