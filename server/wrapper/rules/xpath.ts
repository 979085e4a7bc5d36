import { type AnyNode, isTag, isText, Text } from "domhandler";
import { textContent } from "domutils";
import { flatMap } from "../../lib/collections.ts";
import { perObject, perText } from "../collections.ts";
import {
  AXES,
  followSteps,
  hasText,
  type NodeTest,
  normalizedText,
  normalizeSpace,
  type Predicate,
  type Select,
  type Step,
} from "./xpath-steps.ts";

/** An attribute is given as a text node. A missing argument is `undefined`. */
type Value = AnyNode[] | string | number | boolean | undefined;
type Expression = (node: AnyNode, position: number, size: number) => Value;

const LITERAL = `(?:'([^']*)'|"([^"]*)")`;
const NAME = /[A-Za-z_][\w-]*/y;
const HAS_CLASS = /contains\(concat\(' ',normalize-space\(@class\),' '\),' ([^' ]+) '\)/y;
const TEXT_IS = new RegExp(`normalize-space\\(\\)=${LITERAL}`, "y");
const MAX_PATH_LENGTH = 4000;

const FUNCTIONS: Record<string, (values: Value[], node: AnyNode) => Value> = {
  not: ([value]) => !isTrue(value),
  count: ([nodes]) => (Array.isArray(nodes) ? nodes.length : 0),
  concat: (values) => values.map(asText).join(""),
  contains: ([text, part]) => asText(text).includes(asText(part)),
  "starts-with": ([text, part]) => asText(text).startsWith(asText(part)),
  "normalize-space": (values, node) => (values.length ? normalizeSpace(asText(values[0])) : normalizedText(node)),
};

/** From the loosest binding to the tightest. */
const OPERATORS: [RegExp, (operator: string, left: Value, right: Value) => Value][] = [
  [/or\b/y, (_, left, right) => isTrue(left) || isTrue(right)],
  [/and\b/y, (_, left, right) => isTrue(left) && isTrue(right)],
  [
    /!?=/y,
    (operator, left, right) => textsOf(left).some((a) => textsOf(right).some((b) => (a === b) === (operator === "="))),
  ],
  [
    /[<>]/y,
    (operator, left, right) => (operator === "<" ? asNumber(left) < asNumber(right) : asNumber(left) > asNumber(right)),
  ],
  [/[+-]/y, (operator, left, right) => asNumber(left) + (operator === "+" ? 1 : -1) * asNumber(right)],
];

/**
 * Compiles the part of XPath 1.0 that wrappers use. The general engines need a W3C DOM, and take many times longer
 * over a page than parsing it does.
 */
export const compileXPath: (source: string) => Select = perText((source) => new XPathParser(source).whole());

class XPathParser {
  readonly #source: string;
  #at = 0;
  #isPositional = false;

  constructor(source: string) {
    this.#source = source;
  }

  whole(): Select {
    if (this.#source.length > MAX_PATH_LENGTH)
      throw new Error(`an XPath may have ${MAX_PATH_LENGTH} characters at most`);
    const select = this.#path();
    this.#expect(/$/y);
    return select;
  }

  #path(): Select {
    const lead = this.#take(/\/\/?/y)?.[0];
    const steps = [this.#step(lead === "//")];
    for (let slash = this.#take(/\/\/?/y); slash; slash = this.#take(/\/\/?/y))
      steps.push(this.#step(slash[0] === "//"));
    if (lead) {
      const fromRoot = followSteps(steps);
      return (node, trail) => fromRoot(rootOf(node), trail);
    }
    return steps[0]?.axis === "ancestor"
      ? throughShared(followSteps(steps.slice(0, 1)), steps.slice(1))
      : followSteps(steps);
  }

  #step(isDeep: boolean): Step {
    const dots = this.#take(/\.\.?/y)?.[0];
    const axis = dots ? (dots === "." ? "self" : "parent") : (this.#take(/([a-z-]+)::/y)?.[1] ?? "child");
    if (!AXES.includes(axis) || (isDeep && axis !== "child")) this.#fail();
    const test = dots ? () => true : this.#nodeTest();
    const bareSource = this.#source.slice(0, this.#at);
    const predicates: Predicate[] = [];
    while (this.#take(/\[/y)) predicates.push(this.#predicate());
    return { axis, test, predicates, isDeep, bareSource, source: this.#source.slice(0, this.#at) };
  }

  #nodeTest(): NodeTest {
    if (this.#take(/\*/y)) return isTag;
    if (this.#take(/text\(\)/y)) return isText;
    if (this.#take(/node\(\)/y)) return () => true;
    const name = this.#expect(NAME)[0].toLowerCase();
    return (node) => "name" in node && node.name === name;
  }

  #predicate(): Predicate {
    const index = Number(this.#take(/(\d+)\s*\]/y)?.[1]);
    if (index >= 0) return { holds: (_, position) => position === index, isPositional: true, index };
    const outer = this.#isPositional;
    this.#isPositional = /^[\s(]*(\d|count\()/.test(this.#source.slice(this.#at));
    const evaluate = this.#expression();
    const isPositional = this.#isPositional;
    this.#isPositional = outer;
    this.#expect(/\]/y);
    const holds: Predicate["holds"] = (node, position, size) => {
      const value = evaluate(node, position, size);
      return typeof value === "number" ? value === position : isTrue(value);
    };
    return { holds, isPositional };
  }

  #expression(level = 0): Expression {
    const operators = OPERATORS[level];
    if (!operators) return this.#shortcut() ?? this.#operand();
    const [pattern, combine] = operators;
    let expression = this.#expression(level + 1);
    for (let found = this.#take(pattern); found; found = this.#take(pattern)) {
      const [operator, left, right] = [found[0], expression, this.#expression(level + 1)];
      expression = (...focus) => combine(operator, left(...focus), right(...focus));
    }
    return expression;
  }

  /** The two commonest conditions, which need not build the strings that they describe. */
  #shortcut(): Expression | undefined {
    const name = this.#take(HAS_CLASS)?.[1];
    if (name) return (node) => isTag(node) && hasToken(node.attribs.class, name);
    const found = this.#take(TEXT_IS);
    const text = found?.[1] ?? found?.[2];
    if (text !== undefined) return (node) => hasText(node, text);
  }

  #operand(): Expression {
    const literal = this.#take(new RegExp(`${LITERAL}|(\\d+)`, "y"));
    if (literal) return () => literal[1] ?? literal[2] ?? Number(literal[3]);
    if (this.#take(/@/y)) {
      const name = this.#expect(NAME)[0];
      return (node) => (isTag(node) && Object.hasOwn(node.attribs, name) ? [new Text(node.attribs[name] ?? "")] : []);
    }
    const counter = this.#take(/(position|last)\(\)/y)?.[1];
    if (counter) {
      this.#isPositional = true;
      return (_, position, size) => (counter === "last" ? size : position);
    }
    const name = this.#take(/(?!text\(|node\()([a-z-]+)\(/y)?.[1];
    return name ? this.#call(name) : this.#innerPath();
  }

  #innerPath(): Expression {
    const select = this.#path();
    return (node) => select(node);
  }

  #call(name: string): Expression {
    const apply = (Object.hasOwn(FUNCTIONS, name) && FUNCTIONS[name]) || this.#fail();
    const operands: Expression[] = [];
    while (!this.#take(/\)/y)) {
      if (operands.length) this.#expect(/,/y);
      operands.push(this.#expression());
    }
    return (...focus) =>
      apply(
        operands.map((operand) => operand(...focus)),
        focus[0],
      );
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    while (this.#source[this.#at] === " ") this.#at++;
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#source);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  #expect(pattern: RegExp): RegExpExecArray {
    return this.#take(pattern) ?? this.#fail();
  }

  #fail(): never {
    throw new Error(`the XPath ${this.#source} cannot be read at character ${this.#at + 1}`);
  }
}

/** Every row of a table asks the same question of its header, so the answer is kept with the shared node. */
function throughShared(toShared: Select, steps: Step[]): Select {
  const select = followSteps(steps);
  const fromShared = perObject((node: AnyNode) => select(node));
  return (node) => flatMap(toShared(node), fromShared);
}

function rootOf(node: AnyNode): AnyNode {
  return node.parent ? rootOf(node.parent) : node;
}

function hasToken(list: string | undefined, token: string): boolean {
  return list === token || (list?.includes(token) === true && list.split(/[ \t\r\n]+/).includes(token));
}

function isTrue(value: Value): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

function textsOf(value: Value): string[] {
  return Array.isArray(value) ? value.map(textContent) : [String(value)];
}

function asText(value: Value): string {
  return textsOf(Array.isArray(value) ? value.slice(0, 1) : (value ?? ""))[0] ?? "";
}

function asNumber(value: Value): number {
  return Number(asText(value) || Number.NaN);
}
