import { mean, unique } from "../collections.ts";

/** Marks that set a kind of value apart, and how odd it is to differ from every example in having one. */
const MARKS: [RegExp, number][] = [
  [/[\p{L}\p{N}]/u, 1],
  [/\d/, 0.4],
  [/\p{L}/u, 0.3],
  [/\w@\w/, 0.8],
  [/www\.|https?:/i, 0.6],
  [/\p{Sc}/u, 0.3],
  [/\p{L}\s?[:：](\s|$)/u, 0.3],
  [/^[,;:|·•–)]/, 0.3],
  [/[,;:|·•–(]$/, 0.3],
  [/^\p{Ll}+ /u, 0.3],
  [/\d{3}[ .)/-]+\d{3}[ .-]+\d{4}/, 0.3],
];
/** Values of one field differ this much as a matter of course. */
const FREE = { digitShare: 0.3, lengthRatio: 2.5 };
const WEIGHT = { digitShare: 2.5, eachDoubling: 0.4, otherForm: 0.25 };

const MAX_CAPTION_LENGTH = 40;
/** "Case 25-101:" ends as a caption does, but is one record's own. */
const REFERENCE = /\d[-/]\d|-\d\d/;

/** How unlike the examples a value looks: 0 for like them, and 1 or more for another kind of thing. */
export function oddnessAmong(examples: string[], { mayBeRespelt = false } = {}): (text: string) => number {
  const shares = examples.map(digitShare);
  const lengths = examples.map((example) => example.length);
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const marks = MARKS.map(([mark, weight]) => ({
    mark,
    weight,
    usual: mean(examples.map((text) => +mark.test(text))),
  }));
  const [form, other] =
    !mayBeRespelt && examples.length > 1 && shares.every(Boolean) ? unique(examples.map(formOf)) : [];
  return (text) => {
    const share = digitShare(text);
    const gap = Math.min(...shares.map((other) => Math.abs(other - share)));
    const ratio = Math.max(shortest / (text.length + 1), text.length / (longest + 1)) / FREE.lengthRatio;
    let oddness =
      Math.max(gap - FREE.digitShare, 0) * WEIGHT.digitShare + Math.log2(Math.max(ratio, 1)) * WEIGHT.eachDoubling;
    for (const { mark, weight, usual } of marks) if (Math.abs(+mark.test(text) - usual) === 1) oddness += weight;
    return oddness + (form !== undefined && other === undefined && formOf(text) !== form ? WEIGHT.otherForm : 0);
  };
}

/** What a code, a date or a postcode has in common with the others: its outline, and whether its figures are long. */
function formOf(text: string): string {
  return outlineOf(text.replace(/\d{4,}/g, "#").replace(/[‐‑–]/g, "-"));
}

export function digitShare(text: string): number {
  const digits = text.replace(/\D/g, "").length;
  return digits && digits / (digits + text.replace(/\P{L}/gu, "").length);
}

/** `(617) 555-0123` is `(9) 9-9`, and `12 Mill Rd` is `9 a`. */
export function outlineOf(text: string): string {
  return text.replace(/\p{L}+(?: \p{L}+)*/gu, "a").replace(/\d+/g, "9");
}

/** Short words that could be a caption. */
export function isWordy(text: string): boolean {
  return (
    text.length <= MAX_CAPTION_LENGTH &&
    /\p{L}/u.test(text) &&
    (endsLikeLabel(text) ? !REFERENCE.test(text) : digitShare(text) === 0)
  );
}

export function endsLikeLabel(text: string): boolean {
  return /[:：]$/.test(text);
}
