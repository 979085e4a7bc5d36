import type { Position } from "geojson";
import type { PlainGeometry } from "../../model/layer/shape.ts";

/** A geometry as well-known text. */
export function wktOf({ type, coordinates }: PlainGeometry): string {
  return `${type.toUpperCase()} ${textOf(type === "Point" ? [coordinates] : coordinates)}`;
}

function textOf(part: Position | unknown[]): string {
  return typeof part[0] === "number" ? `${part[0]} ${part[1]}` : `(${(part as unknown[][]).map(textOf)})`;
}
