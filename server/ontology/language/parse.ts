import { parseInference, parseSharing } from "./parse-derivation.ts";
import { parseFrame, parseLexicons } from "./parse-frame.ts";
import { emptySyntax, faultAt, type OntologySyntax, type Participant, type Written } from "./syntax.ts";
import { Tokens } from "./tokens.ts";

/** Reads one file's statements. It does not follow imports or check what the names refer to. */
export function parseOntology(file: string, source: string): OntologySyntax {
  const tokens = new Tokens(file, source);
  const syntax = emptySyntax();
  while (tokens.peek().kind !== "end") {
    if (tokens.peek().kind === "name") parseSetStatement(tokens, syntax);
    else parseWordStatement(tokens, syntax);
    tokens.endClause();
  }
  return syntax;
}

function parseWordStatement(tokens: Tokens, syntax: OntologySyntax): void {
  if (tokens.accept("import")) syntax.imports.push(...tokens.list(() => tokens.literal()));
  else if (tokens.accept("lexicon")) syntax.lexicons.push(...parseLexicons(tokens));
  else if (tokens.accept("locate", "by")) syntax.locators.push(...tokens.list(() => tokens.name()));
  else if (tokens.accept("share")) syntax.derivations.push(parseSharing(tokens));
  else if (tokens.accept("infer")) syntax.derivations.push(parseInference(tokens));
  else if (tokens.accept("items", "under")) {
    const heading = tokens.name();
    tokens.expect("take");
    syntax.items.push({ heading, taken: tokens.list(() => tokens.name()) });
  } else if (tokens.accept("pattern")) {
    syntax.patterns.push({ name: tokens.name(), pattern: tokens.pattern(tokens.caseSwitch() ?? false) });
  } else {
    throw tokens.unexpected(
      "a name that starts with a capital letter, or import, lexicon, pattern, locate by, items under, share or infer",
    );
  }
}

function parseSetStatement(tokens: Tokens, syntax: OntologySyntax): void {
  const name = tokens.name();
  if (tokens.accept("matches")) {
    const { frame, lexicons } = parseFrame(tokens, name);
    syntax.frames.push(frame);
    syntax.lexicons.push(...lexicons);
  } else if (tokens.accept("[", "->")) {
    tokens.expect("object", "]");
    syntax.roots.push(name);
  } else if (tokens.sees("[")) {
    const first = parseParticipant(tokens, name);
    const participants: [Participant, Participant] = [first, parseNextParticipant(tokens)];
    while (tokens.peek().kind === "name" || (tokens.peek().kind === "word" && !seesFieldNames(tokens))) {
      participants.push(parseNextParticipant(tokens));
    }
    syntax.relationships.push({ participants, fieldNames: parseFieldNames(tokens) });
  } else {
    const sets = [name, ...(tokens.accept(",") ? tokens.list(() => tokens.name()) : [])];
    if (!tokens.accept(":")) throw tokens.unexpected('"matches", a constraint such as [0:1], or ":"');
    const parent = tokens.name();
    syntax.specialisations.push(...sets.map((set) => ({ set, parent })));
  }
}

function parseNextParticipant(tokens: Tokens): Participant {
  // The words between two sets are for the reader. Without any, a semicolon is probably missing.
  tokens.take("word", '";", or words in lower case such as "has"');
  while (tokens.peek().kind === "word") tokens.take("word", "a word");
  return parseParticipant(tokens, tokens.name());
}

/** In `[1:* -> 1]`, what follows the arrow holds within one record. */
function parseParticipant(tokens: Tokens, set: Written): Participant {
  if (!tokens.accept("[")) throw tokens.unexpected("a constraint such as [0:1]");
  const overall = parseRange(tokens);
  const inRecord = tokens.accept("->") ? parseRange(tokens) : overall;
  tokens.expect("]");
  return { set, ...inRecord };
}

function parseRange(tokens: Tokens): { min: number; max: number } {
  const { at } = tokens.peek();
  if (tokens.accept("*")) return { min: 0, max: Infinity };
  const min = tokens.number();
  let max = min;
  if (tokens.accept(":")) max = tokens.accept("*") ? Infinity : tokens.number();
  if (min < 0 || max < Math.max(min, 1)) throw faultAt(at, "a constraint runs from a least to a most, as in [0:1].");
  return { min, max };
}

function seesFieldNames(tokens: Tokens): boolean {
  return tokens.sees("as") && tokens.peek(1).kind === "word" && tokens.peek(3).text !== "[";
}

function parseFieldNames(tokens: Tokens): Written[] {
  if (!tokens.accept("as")) return [];
  const fieldName = (): Written => tokens.take("word", "a field name that starts in lower case");
  const names = [fieldName()];
  if (tokens.accept("(")) {
    names.push(...tokens.list(fieldName));
    tokens.expect(")");
  }
  return names;
}
