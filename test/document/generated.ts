import { pdfOf } from "../support/pdf.ts";

const WORDS = "Oak Maple Lincoln Riverside Grace Union Pioneer Harbor Summit Valley Franklin Liberty Cedar".split(" ");
const KINDS = ["School", "Town Hall", "Library", "Community Center and Recreation Complex", "Methodist Church Hall"];
const FOOT = 730;

export const WIDTHS = { licence: 50, name: 150, address: 130, town: 70, expires: 65 };

/** The same records for the same seed. */
export function sitesOf(count, seed = 1) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const pick = (items) => items[below(items.length)];
  return Array.from({ length: count }, (_, n) => ({
    licence: `L${10_000 + n}`,
    name: `${pick(WORDS)} ${pick(WORDS)} ${pick(KINDS)}`,
    address: `${1 + below(9000)} ${pick(WORDS)} ${pick(["St", "Avenue", "Road North"])}`,
    town: pick(["Northby", "East Haven", "Troy"]),
    expires: `${1 + below(12)}/${1 + below(28)}/2027`,
  }));
}

/** A table of the records, under a running header and over a page number. `widths` gives the fields, in order. */
export function listPdf(
  records,
  { widths = WIDTHS, style = "bare", align = "top", padding = 2, size = 9, repeatsHeader = true, top = 70 } = {},
) {
  const fields = Object.keys(widths);
  const xs = fields.map((_, n) => 30 + fields.slice(0, n).reduce((sum, field) => sum + widths[field], 0));
  const width = xs.at(-1) + widths[fields.at(-1)] - 30;
  return pdfOf(
    (pdf) => {
      let [y, sheet] = [Infinity, 0];
      const heightsOf = (texts) => texts.map((text, n) => pdf.heightOfString(text, { width: widths[fields[n]] - 10 }));
      function row(texts, isStriped) {
        const heights = heightsOf(texts);
        const height = Math.max(...heights) + 2 * padding;
        if (isStriped) pdf.rect(30, y, width, height).fill("#dde").fillColor("black");
        if (style === "lines")
          pdf
            .moveTo(30, y + height)
            .lineTo(30 + width, y + height)
            .stroke();
        for (const [n, text] of texts.entries()) {
          if (style === "grid") pdf.rect(xs[n], y, widths[fields[n]], height).stroke();
          const slack = (height - 2 * padding - heights[n]) * { top: 0, middle: 0.5, bottom: 1 }[align];
          pdf.text(text, xs[n] + 5, y + padding + slack + 1, { width: widths[fields[n]] - 10 });
        }
        y += height;
      }
      for (const [n, record] of records.entries()) {
        const texts = fields.map((field) => record[field]);
        if (y > FOOT || y + Math.max(...heightsOf(texts)) > FOOT) {
          pdf.addPage({ margin: 0 }).font("Helvetica", size).text("Town Clerk, 795 Main Street", 30, 25);
          pdf.text(`Page ${++sheet}`, 290, 760);
          y = sheet === 1 ? top : 70;
          pdf.font("Helvetica-Bold");
          if (sheet === 1 || repeatsHeader) row(fields, false);
          pdf.font("Helvetica");
        }
        row(texts, style === "stripes" && n % 2 === 0);
      }
    },
    { autoFirstPage: false },
  );
}

/** Numbered items that wrap, in one or more columns. */
export function itemsPdf(records, { columns = 1, size = 10, align = "left" } = {}) {
  const items = records.map(
    ({ licence, name, address, expires }, n) =>
      `${n + 1}. Application ${licence} of ${name} for a licence to serve food on the premises at ${address}, until ${expires}.`,
  );
  return pdfOf((pdf) => pdf.fontSize(size).text(items.join("\n"), { columns, align, paragraphGap: size }));
}
