/** Takes a value, and gives its placeholder. */
export type Bind = (value: unknown) => string;

export function anyOf(conditions: string[]): string {
  return `(${conditions.join(" or ")})`;
}
