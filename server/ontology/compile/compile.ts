import { parse } from "node:path";
import { DEFAULT_LOCALE, parseLocale } from "../../values/locale.ts";
import { loadBundle, type OntologyBundle } from "../bundle.ts";
import { type Derivation, type DerivationSyntax, faultAt, type Piece, type Written } from "../language/syntax.ts";
import { type CompiledOntology, type DerivationRule, type Field, fieldsOf } from "../ontology.ts";
import { describeRecord } from "./describe-record.ts";
import { Frames } from "./frames.ts";
import { Patterns } from "./patterns.ts";

type FieldNamed = (name: Written) => Field;

/** Generates the matching rules and the record-level description. A fault names its file, line and column. */
export function compileBundle(bundle: OntologyBundle, locale = DEFAULT_LOCALE): CompiledOntology {
  const loaded = loadBundle(bundle);
  const { syntax } = loaded;
  const patterns = new Patterns(loaded);
  const frames = new Frames(syntax, patterns);
  // A frame that nothing uses is compiled too, so that its faults show now.
  for (const frame of syntax.frames) frames.get(frame.name);
  const record = describeRecord(syntax, frames, bundle.main);
  const fields = fieldsOf(record);
  const fieldNamed: FieldNamed = ({ text, at }) => {
    const field = fields.find(({ frame }) => frame.name === text);
    if (!field) throw faultAt(at, `${text} is not a field of ${record.frame.name}.`);
    return field;
  };
  const addresses = fields.filter(({ frame }) => frame.name === "Address");
  const items = syntax.items.at(-1);
  if (items && !frames.get(items.heading).keywords)
    throw faultAt(items.heading.at, `${items.heading.text} needs a frame with the keywords that such a heading has.`);
  return {
    name: parse(bundle.main).name,
    locale: parseLocale(locale).toString(),
    record,
    fields,
    derivations: syntax.derivations.map((derivation) => compileDerivation(derivation, fieldNamed, patterns)),
    locators: syntax.locators.length ? syntax.locators.map(fieldNamed) : addresses,
    items: items && { heading: frames.get(items.heading), taken: items.taken.map(fieldNamed) },
  };
}

function compileDerivation(syntax: DerivationSyntax, fieldNamed: FieldNamed, patterns: Patterns): DerivationRule {
  const wholly = (piece: Piece): RegExp => patterns.regExp(`^${patterns.source([piece])}$`, "", piece.at);
  return {
    target: fieldNamed(syntax.target),
    how: compileHow(syntax.derivation, fieldNamed, patterns),
    conditions: syntax.conditions.map(({ set, is }) => ({
      field: fieldNamed(set),
      is: is.isName && !patterns.has(is.text) ? fieldNamed(is) : wholly(is),
    })),
  };
}

function compileHow(how: Derivation, fieldNamed: FieldNamed, patterns: Patterns): DerivationRule["how"] {
  if (how.kind === "years") return { ...how, source: fieldNamed(how.source), until: fieldNamed(how.until) };
  if (how.kind !== "text") return { ...how, source: fieldNamed(how.source) };
  const parts = how.parts.map(({ literal = "", set, pattern }) => {
    if (!set) return literal;
    return { field: fieldNamed(set), pattern: pattern && patterns.regExp(patterns.source([pattern]), "", pattern.at) };
  });
  return { kind: "text", parts };
}
