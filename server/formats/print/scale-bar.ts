import type { PrintedMap } from "../../model/layer/printed-map.ts";
import { INK, type Pdf } from "./pen.ts";

const METRES_IN = { ft: 0.3048, mi: 1609.344, m: 1, km: 1000 };
const LONGER = { ft: "mi", m: "km" } as const;
const MAX_POINTS = 150;
const METRES_PER_PAPER_POINT = 0.0254 / 72;
const BAR_HEIGHT = 4;

type Scaled = Pick<PrintedMap, "metresPerPoint" | "unit">;

/** The longest round distance that fits, and its length on the page. */
export function scaleBarOf({ metresPerPoint, unit }: Scaled): { distance: number; unit: string; points: number } {
  const most = MAX_POINTS * metresPerPoint;
  const shown = most >= METRES_IN[LONGER[unit]] ? LONGER[unit] : unit;
  const power = 10 ** Math.floor(Math.log10(most / METRES_IN[shown]));
  const distance = power * ([5, 2].find((step) => step * power * METRES_IN[shown] <= most) ?? 1);
  return { distance, unit: shown, points: (distance * METRES_IN[shown]) / metresPerPoint };
}

/** With the north arrow, since the map is always drawn north up. */
export function drawScale(pdf: Pdf, scaled: Scaled, x: number, y: number): void {
  pdf.polygon([x + 5, y + 8], [x + 10, y + 24], [x + 5, y + 20], [x, y + 24]).fill(INK);
  pdf
    .font("bold")
    .fontSize(8)
    .text("N", x - 5, y - 2, { width: 20, align: "center" });
  const { distance, unit, points } = scaleBarOf(scaled);
  const [left, top] = [x + 28, y + 14];
  pdf.rect(left, top, points / 2, BAR_HEIGHT).fill(INK);
  pdf.rect(left, top, points, BAR_HEIGHT).lineWidth(0.6).stroke(INK).font("plain").fontSize(7);
  const marks = ["0", (distance / 2).toLocaleString("en"), `${distance.toLocaleString("en")} ${unit}`];
  for (const [n, mark] of marks.entries())
    pdf.text(mark, left + (points * n) / 2 - 25, top - 10, { width: 50, align: "center" });
  const ratio = (scaled.metresPerPoint / METRES_PER_PAPER_POINT).toLocaleString("en", { maximumSignificantDigits: 3 });
  pdf.text(`1:${ratio} when printed at full size`, left + points + 12, top - 2, { lineBreak: false });
}
