import { z } from "zod";

export const PRINT_DPI = 300;
export const MAX_PRINTED_ROWS = 500;
export const MAX_PRINTED_COLUMNS = 6;

/** In points, upright. */
export const PAPERS = { Letter: [612, 792], A4: [595.28, 841.89] } as const;

const MARGIN = 36;
const HEAD = 46;
const FOOT = 62;
const GAP = 12;
const LEGEND = { width: 150, height: 130 };

const words = (length: number): z.ZodString => z.string().max(length);
const colour = z.string().regex(/^#[0-9a-f]{6}$/i);

/** All that is on a printed map but the picture of the map itself. */
export const printedMap = z.strictObject({
  format: z.enum(["pdf", "png"]),
  paper: z.enum(["Letter", "A4"]),
  isLandscape: z.boolean(),
  title: words(120),
  /** The date, and the filters that hold for every layer. */
  subtitle: words(1000),
  metresPerPoint: z.number().min(0.001).max(1e6),
  unit: z.enum(["ft", "m"]),
  legend: z
    .array(
      z.strictObject({
        label: words(1000),
        /** One makes a disc, and several a ramp. A line with none is a heading or a note. */
        colours: z.array(colour).max(10).default([]),
        isHeading: z.boolean().default(false),
        opacity: z.number().min(0).max(1).default(1),
      }),
    )
    .max(200),
  credits: words(3000),
  table: z
    .strictObject({
      title: words(300),
      columns: z
        .array(words(200))
        .min(1)
        .max(MAX_PRINTED_COLUMNS + 1),
      rows: z.array(z.array(words(5000)).max(MAX_PRINTED_COLUMNS + 1)).max(MAX_PRINTED_ROWS),
    })
    .optional(),
});

export type PrintedMap = z.output<typeof printedMap>;
export type LegendLine = z.input<typeof printedMap>["legend"][number];

export interface Frame {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where each part stands on the page, in points. The browser draws the map to fit. */
export function framesOf({
  paper,
  isLandscape,
}: Pick<PrintedMap, "paper" | "isLandscape">): Record<"page" | "head" | "map" | "legend" | "foot", Frame> {
  const [short, long] = PAPERS[paper];
  const page = { x: 0, y: 0, width: isLandscape ? long : short, height: isLandscape ? short : long };
  const head = { x: MARGIN, y: MARGIN, width: page.width - 2 * MARGIN, height: HEAD };
  const foot = { ...head, y: page.height - MARGIN - FOOT, height: FOOT };
  const body = { ...head, y: MARGIN + HEAD, height: foot.y - MARGIN - HEAD };
  const map = isLandscape
    ? { ...body, width: body.width - LEGEND.width - GAP }
    : { ...body, height: body.height - LEGEND.height - GAP };
  const legend = isLandscape
    ? { ...body, x: map.x + map.width + GAP, width: LEGEND.width }
    : { ...body, y: map.y + map.height + GAP, height: LEGEND.height };
  return { page, head, map, legend, foot };
}
