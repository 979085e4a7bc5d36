/** The ways in which a word that can be spoken starts. */
const SPEAKABLE = /^(?:s?[^aeiou]?h?[lrw]?|mc[^aeiou]?|sch[mnw]|[gkp]n|[cpt][sz])(?:[aeiou]|y.)|^s?[^aeiou][hlr]?y$/;
/** And some in which none ends: `meml`, `centr`, `benj`. */
const UNSPEAKABLE_END = /([^aeiouyhlrw][lr]|[^aeiouy]j|[^aeiouy]lth)$/;
const LETTERS = /^[a-z]{2,}$/;
const VOWELS = /[aeiou]/g;

/** Whether a word can only be short for something: `mdw`, `nsra`, `wshngtn`. Wood is not short for Woodward. */
export function looksAbbreviated(word: string): boolean {
  return LETTERS.test(word) && (!SPEAKABLE.test(word) || UNSPEAKABLE_END.test(word));
}

/** Whether the short word keeps the first letter of the full one, and some others in their order. */
export function abbreviates(short: string, full: string): boolean {
  let kept = 0;
  for (const letter of full) if (letter === short[kept]) kept++;
  return short[0] === full[0] && kept === short.length && short.length < full.length;
}

/** Whether it also keeps so much that the word is known by it alone: `wshngtn`, but not `wtn`. */
export function keepsMost(short: string, full: string): boolean {
  return short.length > 2 && abbreviates(short, full) && short.length * 3 >= full.replace(VOWELS, "").length * 2;
}

/** Whether some word is this one, or the one is short for the other. */
export function isAmongWords(word: string, words: string[]): boolean {
  return words.some((other) => other === word || abbreviates(other, word) || abbreviates(word, other));
}
