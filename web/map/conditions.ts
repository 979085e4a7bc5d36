import { OPERATORS, type Operator } from "../../server/model/layer/layer-filter.ts";
import { describeNumber, type Field, isTime } from "./fields.ts";

/** What a layer's conditions, such as `price>=1000`, ask of one field. */
export interface FieldFilter {
  /** Alternatives. The empty text is the lack of a value. */
  values: string[];
  contains?: string;
  /** Numbers, or days as milliseconds. Both ends count. */
  from?: number;
  to?: number;
}

export function filterOn(field: Field, where: string[]): FieldFilter {
  const given = (operator: Operator): string[] =>
    where.flatMap((condition) => {
      const [sign, value] = split(field, condition) ?? [];
      return sign === operator && value !== undefined ? [value] : [];
    });
  const edge = (operator: Operator): number | undefined =>
    given(operator)
      .map(isTime(field) ? Date.parse : Number)
      .find(Number.isFinite);
  return { values: given("="), contains: given("~")[0], from: edge(">="), to: edge("<=") };
}

/** The conditions, with those on one field replaced. */
export function withFilter(field: Field, where: string[], filter: Partial<FieldFilter> = {}): string[] {
  const { values = [], contains, from, to } = filter;
  const written = (value: number): string => (isTime(field) ? new Date(value).toISOString().slice(0, 10) : `${value}`);
  const own = [
    ...values.map((value) => `=${value}`),
    contains && `~${contains}`,
    from !== undefined && `>=${written(from)}`,
    to !== undefined && `<=${written(to)}`,
  ];
  return [
    ...where.filter((condition) => !split(field, condition)),
    ...own.flatMap((end) => (end ? field.key + end : [])),
  ];
}

/** In words, or nothing where the field is not filtered. */
export function describeFilter(field: Field, where: string[]): string | undefined {
  const { values, contains, from, to } = filterOn(field, where);
  const [least, most] = [from, to].map((edge) => (edge === undefined ? undefined : describeNumber(field, edge)));
  const range = least && most ? `${least} to ${most}` : least ? `from ${least}` : most && `up to ${most}`;
  const parts = [values.map((value) => value || "no value").join(", "), contains && `has “${contains}”`, range];
  // A condition typed into the URL may have an operator that the controls do not offer.
  const typed = where.flatMap((condition) => split(field, condition)?.join(" ") ?? []);
  return parts.filter(Boolean).join("; ") || typed.join("; ") || undefined;
}

function split({ key }: Field, condition: string): [Operator, string] | undefined {
  const operator = OPERATORS.find((sign) => condition.startsWith(key + sign));
  return operator && [operator, condition.slice(key.length + operator.length)];
}
