const PLAIN_FORMS = new Map(
  Object.entries({ "‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "‑": "-", "‐": "-" }),
);

/**
 * The text that patterns see: no accents, and plain quotes, dashes and spaces. It has the same length as the text,
 * so offsets carry over, and `\b`, `\w` and `[A-Z]` work on "Éloïse".
 */
export function fold(text: string): string {
  return text.replace(/[^\0-\x7f]/g, (character) => {
    if (/\s/.test(character)) return " ";
    const base = character.normalize("NFD").charAt(0);
    return /[a-z]/i.test(base) ? base : (PLAIN_FORMS.get(character) ?? character);
  });
}

/** The words by which two values are compared. */
export function wordsOf(text: string): string[] {
  return (
    fold(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}
