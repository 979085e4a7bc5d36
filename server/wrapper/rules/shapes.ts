/** `12`, `100B`, `72 - 82`, `18 1/2` and `4 & 6`, where a street's name follows. */
const NUMBER = String.raw`\d+[A-Za-z½]?(?: ?(?:[-‐–/&]|and) ?\d+[A-Za-z]?| 1/2){0,3}(?= (?:\p{Lu}|\d+[A-Za-z]{2}\b))`;
const STREET_WORD = String.raw`(?:[NSEW]\.|(?:St|Mt|Ft|Dr)\.(?<=\d ...)|\d+(?:st|nd|rd|th|ST|ND|RD|TH)|(?:de |del |la )?\p{Lu}[\p{L}'’-]*)`;
const UNIT = String.raw`,? (?:# ?|(?:Suite|SUITE|Ste|STE|Unit|UNIT|Apt|APT)\.? #?)[\dA-Z][\w-]*`;
const POSTCODE = String.raw`(?:\p{Lu}[\p{L}.]+,?\s\d{5}(?:-\d{4}|-(?=\n|$))?|[A-Z]\d[A-Z\d]?\s\d[A-Z][A-Z\d])(?!\w)`;
/** A name may begin with a figure too, so an address is the last thing before the postcode that does. */
const toPostcode = (filler: string): string => `${NUMBER}(?:(?![,\\n] ?${NUMBER}[^]{8})${filler}){3,100}?${POSTCODE}`;

/** What a rule's `text` may name in braces. Saved wrappers rest on these, so add to them and change none. */
const SHAPES = {
  number: NUMBER,
  street: `${NUMBER}(?: ${STREET_WORD}){1,6}(?:${UNIT})?`,
  postcode: POSTCODE,
  address: toPostcode(String.raw`[^:;\n]`),
  addressLines: toPostcode("[^:;]"),
  phone: String.raw`\(?\d{3}\)?[\s.-]{0,2}\d{3}[\s.-]{1,2}\d{4}(?!\d)`,
  date: String.raw`(?:\p{Lu}\p{L}{2,8}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}|\d\d?/\d\d?/\d\d(?:\d\d)?)(?!\d)`,
  time: String.raw`\d\d?(?::\d\d)? ?[AaPp](?:\.[Mm]\.|[Mm])`,
};

const NAMED = new RegExp(String.raw`(?<!\\)\{(${Object.keys(SHAPES).join("|")})\}`, "g");

/** A rule's regular expression, with its named shapes spelt out. */
export function regexOf(source: string, flags = "u"): RegExp {
  return new RegExp(
    source.replace(NAMED, (_, name: keyof typeof SHAPES) => `(?:${SHAPES[name]})`),
    flags,
  );
}
