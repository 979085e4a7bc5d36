import { remember } from "../../lib/collections.ts";
import { ASCENT, type Word } from "../reading.ts";
import { boxBetween, type Frame, rounded } from "./frame.ts";
import { OUT_BYTES, type Pdf } from "./pdfium.ts";

export interface SheetText {
  /** Those that are drawn level and upright. */
  words: Word[];
  /** For each of them, the index of its first character. */
  starts: number[];
  /** Those that run up, down or aslant. */
  sideways: Word[];
  /** How many characters would stand upright after each number of further quarter turns. */
  byTurns: number[];
  /** Characters that cannot be believed: hidden behind a scan, or in a font that does not say what its letters are. */
  unsound: number;
}

/** What all the characters of one text object share. */
interface Type {
  size: number;
  bold: boolean;
  turns: number;
  isHidden: boolean;
}

/** In place of a number of turns, for text such as a watermark. */
const SLANTED = -1;
const LINE_END_HYPHEN = 2;
const INVISIBLE_MODE = 3;
const OUTLINED_MODE = 2;
const BOLD_FONT = /bold|black|heavy|demi/i;
/** In quarter turns: about five degrees. */
const MAX_SLANT = 0.06;
/** In ems, between neighbouring letters of a word. */
const MAX_LETTER_GAP = { atSpace: 0.1, betweenObjects: 0.17, inObject: 0.4 };
const MAX_LETTER_OVERLAP = 0.4;
const MAX_BASELINE_SHIFT = 0.6;

export function readWords(pdf: Pdf, text: number, frame: Frame): SheetText {
  const { c, out } = pdf;
  const { FPDFText_GetUnicode, FPDFText_GetTextObject, FPDFText_GetLooseCharBox, FPDFText_GetCharOrigin } = c;
  const found: SheetText = { words: [], starts: [], sideways: [], byTurns: [0, 0, 0, 0], unsound: 0 };
  const boldFonts = new Map<number, boolean>();
  const m = frame.matrix;
  let floats = new Float32Array(c.memory.buffer, out, 4);
  let origin = new Float64Array(c.memory.buffer, out, 2);
  let object = 0;
  let type: Type = { size: 0, bold: false, turns: 0, isHidden: false };
  let word: Word | undefined;
  let wordTurns = 0;
  let spaced = false;
  let mayEnd = false;

  function baselineAt(index: number): number {
    FPDFText_GetCharOrigin(text, index, out, out + 8);
    return m[1] * (origin[0] as number) + m[3] * (origin[1] as number) + m[5];
  }

  for (let index = 0, count = c.FPDFText_CountChars(text); index < count; index++) {
    const code = FPDFText_GetUnicode(text, index);
    if (isSpace(code)) {
      // PDFium adds spaces of its own, and on some pages one after every letter.
      if (c.FPDFText_IsGenerated(text, index)) mayEnd = true;
      else [word, spaced] = [undefined, true];
      continue;
    }
    const next = FPDFText_GetTextObject(text, index);
    const isNewObject = next !== object;
    if (isNewObject) type = typeOf(pdf, text, index, next, frame, boldFonts);
    object = next;
    const { size, turns } = type;
    if (type.isHidden || isUnmapped(code)) found.unsound++;
    if (!size || isUnseen(code)) continue;
    if (turns !== SLANTED) (found.byTurns[turns] as number)++;
    FPDFText_GetLooseCharBox(text, index, out);
    // The views are emptied when PDFium's memory grows.
    if (!floats.length)
      [floats, origin] = [new Float32Array(c.memory.buffer, out, 4), new Float64Array(c.memory.buffer, out, 2)];
    const box = boxBetween(m, floats[0] as number, floats[1] as number, floats[2] as number, floats[3] as number);
    if (box.right < 0 || box.left > frame.width || box.bottom < 0 || box.top > frame.height) continue;
    const letter = code === LINE_END_HYPHEN || code === 0xad ? "-" : String.fromCodePoint(code);
    const widest = mayEnd
      ? MAX_LETTER_GAP.atSpace
      : isNewObject
        ? MAX_LETTER_GAP.betweenObjects
        : MAX_LETTER_GAP.inObject;
    const isFresh = isNewObject || mayEnd;
    mayEnd = false;
    if (word && turns && turns === wordTurns && widest !== MAX_LETTER_GAP.atSpace) {
      word.text += letter;
      [word.top, word.bottom] = [Math.min(word.top, box.top), Math.max(word.bottom, box.bottom)];
      continue;
    }
    const gap = word && !turns && !wordTurns ? (box.left - word.right) / size : Infinity;
    const isBeside = gap < widest && gap > (isFresh ? -MAX_LETTER_OVERLAP : -2);
    if (
      word &&
      isBeside &&
      !(isFresh && Math.abs(baselineAt(index) - size * ASCENT - word.top) > size * MAX_BASELINE_SHIFT)
    ) {
      word.text += letter;
      word.right = Math.max(word.right, box.right);
      continue;
    }
    const top = turns ? box.top : rounded(baselineAt(index) - size * ASCENT);
    const bottom = turns ? box.bottom : rounded(top + size);
    word = { text: letter, left: box.left, top, right: box.right, bottom, bold: type.bold, spaced };
    (turns ? found.sideways : found.words).push(word);
    if (!turns) found.starts.push(index);
    [wordTurns, spaced] = [turns, false];
  }
  return found;
}

function typeOf(
  { c, out }: Pdf,
  text: number,
  index: number,
  object: number,
  { matrix: m }: Frame,
  boldFonts: Map<number, boolean>,
): Type {
  c.FPDFText_GetMatrix(text, index, out);
  const [a = 1, b = 0, up = 0, d = 1] = new Float32Array(c.memory.buffer, out, 4);
  const scale = c.FPDFText_GetFontSize(text, index);
  const angle = Math.atan2(scale * (a * m[1] + b * m[3]), scale * (a * m[0] + b * m[2])) / (Math.PI / 2);
  const mode = c.FPDFTextObj_GetTextRenderMode(object);
  const font = c.FPDFTextObj_GetFont(object);
  const isBoldFont = remember(boldFonts, font, () => {
    const length = c.FPDFFont_GetBaseFontName(font, out, OUT_BYTES);
    return length <= OUT_BYTES && BOLD_FONT.test(Buffer.from(c.memory.buffer, out, length).toString("latin1"));
  });
  return {
    size: Math.abs((scale * (a * d - b * up)) / Math.hypot(a, b)),
    bold: isBoldFont || mode === OUTLINED_MODE,
    turns: Math.abs(angle - Math.round(angle)) < MAX_SLANT ? (4 - Math.round(angle)) % 4 : SLANTED,
    isHidden: mode === INVISIBLE_MODE,
  };
}

function isSpace(code: number): boolean {
  if (code < 0xa0) return code === 32 || (code >= 9 && code <= 13);
  return code < 0x10000 && /\s/.test(String.fromCharCode(code));
}

/** Control codes, and the private area of symbol fonts. */
function isUnmapped(code: number): boolean {
  return (code < 32 && code !== LINE_END_HYPHEN) || (code >= 0xe000 && code < 0xf900) || code === 0xfffd;
}

function isUnseen(code: number): boolean {
  return (code < 32 && code !== LINE_END_HYPHEN) || (code >= 0x7f && code < 0xa0) || code === 0x200b || code > 0x10ffff;
}
