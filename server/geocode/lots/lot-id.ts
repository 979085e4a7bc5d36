/** The parts of an id, without their padding: `013-0023` is 13 and 23. Beside another separator, a dot is a decimal point. */
export function partsOfId(id: string): string[] {
  const plain = id.toUpperCase();
  const parts: string[] = [];
  for (const written of plain.match(/[^A-Z\d.]/.test(plain) ? /[A-Z\d]+(\.[A-Z\d]+)*/g : /[A-Z\d]+/g) ?? []) {
    const part = written.replace(/\.0+(?!\d)/g, "").replace(/(?<![\d.])0+(?=\d)/g, "");
    const last = parts.at(-1) ?? "";
    // 268 B is 268B, and R 12 is R12.
    if (last && (!/\d/.test(part) || !/\d/.test(last))) parts[parts.length - 1] = last + part;
    else parts.push(part);
  }
  // Many files end every id with the number of a unit that is not there.
  while (parts.length > 1 && parts.at(-1) === "0") parts.pop();
  return parts;
}

/** Equal for two ways to write one id. */
export function keyOfId(id: string): string {
  return partsOfId(id).join("-");
}

/** The id with nothing between its parts, as a column of numbers would hold it. */
export function runTogether(id: string): string {
  return id.toUpperCase().replace(/[^A-Z\d]/g, "");
}
