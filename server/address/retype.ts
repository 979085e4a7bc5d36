type Rule = [pattern: RegExp, replacement: string];

/** Marks of a web page, a spreadsheet or a typing habit, which can mean only one thing. */
const MENDS: Rule[] = [
  // 12&nbsp;Mill Rd<br>Northby
  [/&(?:nbsp|#160);/gi, " "],
  [/&amp;/gi, "&"],
  [/<br ?\/?>|\\r\\n|\\n/gi, ", "],
  // 12.0 Mill Rd
  [/^(\d+)\.0 /g, "$1 "],
  // 12** Mill Rd
  [/^(\d+)(?:\*\*|__|##) /g, "$1xx "],
  // King, Jr. Ave
  [/, ?(jr)\b/gi, " $1"],
  // n.º 12, P.º del Prado, C.so Italia
  [/\b([a-z])\.([ºª]|so\b|z?za\b|le\b)/gi, "$1$2"],
  // nº12
  [/\b(n\.?[º°])(\d)/gi, "$1 $2"],
  // Rua Alfa, s/n; 12 Mill Rd, #N/A
  [/[, ] ?(?:s\/n[º°o]?|#?n\/a)\.?(?= ?(?:[,-]|$))/gi, ""],
];

/** Spaces that may have been left out. The text as typed may be right too: 12E can be a door. */
const SPLITS: Rule[] = [
  // 12Mill Rd
  [/^(\d+)(?!bis|ter\b)(\p{L}{3})/giu, "$1 $2"],
  // 210E 400S
  [/\b(\d+)([ns][ew]|[nsew])\b/gi, "$1 $2"],
  // 200 W57th St
  [/(?<= )([ns][ew]|[nsew])(\d+(?:st|nd|rd|th)?)\b/gi, "$1 $2"],
  // 200 5thAve
  [/(\d(?:st|nd|rd|th))(st|street|ave?|avenue)\b/gi, "$1 $2"],
];

export const mendTyping = rewriter(MENDS);
export const splitRunTogether = rewriter(SPLITS);

/** Few texts need any rule, so one search comes before them all. */
function rewriter(rules: Rule[]): (text: string) => string {
  const any = new RegExp(rules.map(([pattern]) => pattern.source).join("|"), "iu");
  return (text) =>
    any.test(text) ? rules.reduce((all, [pattern, replacement]) => all.replace(pattern, replacement), text) : text;
}
