import { endOfPostcode } from "../../address/postal-parts.ts";
import { continues, endOfPart, keysIn, startOfPart, type TokenRange, textOf } from "../../address/tokens.ts";
import { isWrittenAsCode, type Query, queryUpTo, readTail, type Tail, tailKindAt } from "./tail.ts";

const MAX_TOWN_TOKENS = 4;

/** The tail of an address. Its town may stand before it instead: "Southby - 12 Mill Rd", "Southby, NH, 12 Mill Rd". */
export function readTailAround(query: Query, address: TokenRange): Tail {
  const after = readTail(query, address.to);
  if (address.from === 0 || after.namesTown || after.districts.length) return after;
  const before = queryUpTo(query, address.from);
  const said = (after.region || after.postcode ? undefined : townWithState(before)) ?? townAlone(before);
  return said ? { ...said, ...after, namesTown: said.namesTown ?? false, districts: said.districts ?? [] } : after;
}

function townWithState(before: Query): Tail | undefined {
  const { tokens } = before;
  const at = tokens.findLastIndex((_, index) => index > 0 && isStateAfterTown(before, index));
  return at < 0 ? undefined : readTail(queryUpTo(before, endOfPart(tokens, at)), startOfPart(tokens, at - 1));
}

/** Only a comma, a postcode or capitals tell a state from the last word of a name: "Acme Co", "Hotel Indiana". */
function isStateAfterTown(query: Query, at: number): boolean {
  const { tokens, gazetteer } = query;
  const isSetOff =
    !continues(tokens, at) || isWrittenAsCode(query, at) || endOfPostcode(tokens, at + 1, gazetteer.vocabulary);
  return Boolean(isSetOff) && tailKindAt(query, at) === "region";
}

/** With no state to show that it is one, a whole part is a town only if the reference or the map round about has it. */
function townAlone({ gazetteer, tokens, text }: Query): Partial<Tail> | undefined {
  const { vocabulary, localities, whereabouts, places } = gazetteer;
  const { fillers } = vocabulary.phrases;
  for (let start = 0; start < tokens.length; start = endOfPart(tokens, start)) {
    const [from, end] = [fillers.at(tokens, start)?.to ?? start, endOfPart(tokens, start)];
    const to = fillers.at(tokens, end - 1) ? end - 1 : end;
    if (to <= from || to - from > MAX_TOWN_TOKENS) continue;
    const found = localities.at(tokens, from, to);
    const known = found?.to === to ? found.value : undefined;
    if (known === "town") return { namesTown: true };
    if (known?.some(({ isTown }) => isTown)) return { districts: [known] };
    const keys = keysIn(tokens, from, to);
    const mayBeTown = !known && !keys.some((key) => /[\d#]/.test(key) || vocabulary.words.venues.has(key));
    if (mayBeTown && whereabouts.isNeighbour(keys) && !places.find(keys).length)
      return { elsewhere: textOf(text, tokens, from, to) };
  }
  return undefined;
}
