import type { Extra } from "../source/run.ts";
import type { Layer } from "./layer.ts";
import { FORMS, type Form, type GeometryChoice, type ShapeCount, type ShapeKind } from "./shape.ts";

/** The shapes that stand for their features unasked. A lot does not, or loading parcels would turn points to polygons. */
export const SHOWN_UNASKED: ShapeKind[] = ["own", "stretch"];

/** The sorts of shape that a layer gives in place of pins. With none, it is read as if there were no shapes at all. */
export function shapesGiven({ parts }: Layer, choice?: GeometryChoice): ShapeCount[] {
  const all = choice === "pin" ? [] : parts.flatMap(({ contents }) => contents.shapes ?? []);
  return choice ? all : all.filter(({ kind }) => SHOWN_UNASKED.includes(kind));
}

/** Never none: a layer with nothing on the map is one of points. */
export function formsGiven(layer: Layer, choice?: GeometryChoice): Form[] {
  const shapes = shapesGiven(layer, choice);
  const pinned = layer.parts.reduce((sum, { contents }) => sum + contents.pinned, 0);
  const hasPins = !shapes.length || pinned > shapes.reduce((sum, { count }) => sum + count, 0);
  return FORMS.filter((form) => (form === "point" && hasPins) || shapes.some((shape) => shape.form === form));
}

export function hasExtra({ parts }: Layer, extra: Extra): boolean {
  return parts.some(({ contents }) => contents.extras?.[extra]);
}
