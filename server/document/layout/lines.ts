import type { Box, Sheet, Word } from "../reading.ts";

/** Words that follow each other on a line with ordinary spaces: a line of prose, or of one cell. */
export interface Piece {
  words: Word[];
  text: string;
  left: number;
  right: number;
  /** Where its first word comes in the order of drawing. */
  order: number;
}

export interface Line {
  /** From left to right. */
  pieces: Piece[];
  top: number;
  bottom: number;
  /** Of its type, in points. */
  size: number;
  area: Area;
  /** A running header that was kept. It is no part of a table. */
  isFurniture?: boolean;
}

/** A sheet, or one column of it. Pieces, margins and rules are moved by `shift`, so that areas line up. Words are not. */
export interface Area {
  sheet: Sheet;
  left: number;
  right: number;
  /** In a column of text, where its lines must end at the latest. */
  margin?: number;
  shift: number;
  /** Level rules from the top down, and upright ones from left to right. */
  levels: Box[];
  walls: Box[];
}

/** The widest ordinary gaps between words, in ems. A typed one may be two spaces, after a full stop. */
const MAX_GAP = { typed: 0.75, bare: 0.6, monospaced: 0.95, justified: 5, acrossWall: 0.4 };
const MAX_OVERLAP = 0.3;
const MAX_BASELINE_DRIFT = 0.4;
/** A typewriter's letters are this wide, in ems. */
const MONOSPACED = { width: 0.6, tolerance: 0.012 };
/** Where most spaces are typed, two words with none between them were placed apart, however close they stand. */
const MIN_TYPED_SHARE = 0.5;
/** A line of these is a rule, or leads the eye to the next column. */
const TYPED_RULE = /^(?:[_=*.·…—–-]{5,}|…{2,})$/;
/** In points: rules closer than this are one. */
const RULE_TOLERANCE = 2.5;

/** A sheet's words as lines, from the top down. */
export function linesOf(sheet: Sheet): Line[] {
  const typedRules = sheet.words.filter(isTypedRule);
  const words = typedRules.length ? sheet.words.filter((word) => !isTypedRule(word)) : sheet.words;
  const underscores = typedRules.map(({ left, right, top, bottom }) => ({
    left,
    right,
    top: (top + bottom) / 2,
    bottom: (top + bottom) / 2,
  }));
  const levels = joinRules(
    [...sheet.rules.filter(({ top, bottom }) => top === bottom), ...underscores],
    "top",
    "left",
    "right",
  );
  const walls = joinRules(
    sheet.rules.filter(({ top, bottom }) => top !== bottom),
    "left",
    "top",
    "bottom",
  );
  const area: Area = { sheet, left: 0, right: sheet.width, shift: 0, levels, walls };
  const typesSpaces = mostSpacesAreTyped(words);
  const lines: Line[] = [];
  for (const piece of piecesOf(words, walls, typesSpaces).sort((a, b) => baselineOf(a) - baselineOf(b))) {
    const { top, bottom } = piece.words[0] as Word;
    const [line, size] = [lines.at(-1), bottom - top];
    if (
      line &&
      Math.abs(bottom - line.bottom) < MAX_BASELINE_DRIFT * Math.min(size, line.size) * (size === line.size ? 1 : 1.25)
    )
      line.pieces.push(piece);
    else lines.push({ pieces: [piece], top, bottom, size, area });
  }
  for (const line of lines) line.pieces = mended(line, typesSpaces);
  return lines;
}

export function textOf({ pieces }: Line): string {
  return pieces.map(({ text }) => text).join(" ");
}

export function joinPieces(a: Piece, b: Piece): Piece {
  const right = Math.max(a.right, b.right);
  return { words: [...a.words, ...b.words], text: `${a.text} ${b.text}`, left: a.left, right, order: a.order };
}

/** Some of a piece's words. */
export function partOf(piece: Piece, from: number, to?: number): Piece {
  const shift = piece.left - (piece.words[0] as Word).left;
  const words = piece.words.slice(from, to);
  const [left, right] = [(words[0] as Word).left + shift, (words.at(-1) as Word).right + shift];
  return { words, text: words.map(({ text }) => text).join(" "), left, right, order: piece.order + from };
}

export function isBold({ words }: { words: { bold?: boolean }[] }): boolean {
  return words.every(({ bold }) => bold);
}

export function middleOf({ top, bottom }: { top: number; bottom: number }): number {
  return (top + bottom) / 2;
}

/** The white between two lines, in ems. Lines of different areas have no known gap. */
export function gapBetween(above: Line, below: Line): number | undefined {
  return above.area === below.area ? (below.top - above.bottom) / Math.min(above.size, below.size) : undefined;
}

function isTypedRule({ text }: Word): boolean {
  return text.length > 1 && TYPED_RULE.test(text);
}

function baselineOf({ words }: Piece): number {
  return (words[0] as Word).bottom;
}

/** Words are joined in the order of drawing, which keeps a cell's overflow apart from the cell that it runs under. */
function piecesOf(words: Word[], walls: Box[], typesSpaces: boolean): Piece[] {
  const pieces: Piece[] = [];
  for (const [order, word] of words.entries()) {
    const [piece, before] = [pieces.at(-1), words[order - 1]];
    if (piece && before && (word.spaced || !typesSpaces) && isNextTo(before, word, walls)) {
      piece.words.push(word);
      piece.text += ` ${word.text}`;
      piece.right = word.right;
    } else pieces.push({ words: [word], text: word.text, left: word.left, right: word.right, order });
  }
  return pieces;
}

function isNextTo(before: Word, word: Word, walls: Box[]): boolean {
  const size = Math.max(word.bottom - word.top, before.bottom - before.top);
  const gap = (word.left - before.right) / size;
  if (gap < -MAX_OVERLAP || Math.abs(word.bottom - before.bottom) > size * MAX_BASELINE_DRIFT) return false;
  if (word.confidence !== undefined) return word.spaced === true && !hasWallBetween(before, word, walls);
  if (word.spaced && gap < MAX_GAP.acrossWall) return true;
  const most =
    isMonospaced(before) && isMonospaced(word) ? MAX_GAP.monospaced : word.spaced ? MAX_GAP.typed : MAX_GAP.bare;
  return gap < most && !hasWallBetween(before, word, walls);
}

function hasWallBetween(before: Word, word: Word, walls: Box[]): boolean {
  const y = middleOf(word);
  return walls.some(
    ({ left, top, bottom }) => left > before.right - 1 && left < word.left + 1 && top < y && bottom > y,
  );
}

export function isMonospaced({ text, left, right, top, bottom }: Word): boolean {
  return Math.abs((right - left) / text.length / (bottom - top) - MONOSPACED.width) < MONOSPACED.tolerance;
}

function mostSpacesAreTyped(words: Word[]): boolean {
  let [near, typed] = [0, 0];
  for (let n = 1; n < words.length; n++) {
    const [before, word] = [words[n - 1] as Word, words[n] as Word];
    const gap = (word.left - before.right) / (word.bottom - word.top);
    if (gap < 0 || gap > MAX_GAP.typed) continue;
    near++;
    if (word.spaced) typed++;
  }
  return typed > near * MIN_TYPED_SHARE;
}

/** Joins what was drawn out of order, and the words of a justified line, whose spaces are wide but all alike. */
function mended({ pieces, size, area }: Line, typesSpaces: boolean): Piece[] {
  if (pieces.length === 1) return pieces;
  pieces.sort((a, b) => a.left - b.left);
  const whole = withJustifiedJoined(pieces, size, area.walls);
  if (typesSpaces) return whole;
  const joined: Piece[] = [];
  for (const piece of whole) {
    const last = joined.at(-1);
    if (last && isNextTo(last.words.at(-1) as Word, piece.words[0] as Word, area.walls))
      joined[joined.length - 1] = joinPieces(last, piece);
    else joined.push(piece);
  }
  return joined;
}

/** So many equal gaps are no chance: fewer where they are typed spaces, or part words in lower case. */
const JUSTIFIED = { minGaps: 5, minGapsInProse: 3, minTypedGaps: 2, tolerance: 0.12 };

function withJustifiedJoined(pieces: Piece[], size: number, walls: Box[]): Piece[] {
  const gapAfter = (n: number): number => (pieces[n + 1] as Piece).left - (pieces[n] as Piece).right;
  const isBetweenWords = (n: number): boolean => {
    const [before, after] = [(pieces[n] as Piece).words, (pieces[n + 1] as Piece).words];
    return (
      before.length + after.length === 2 &&
      gapAfter(n) < size * MAX_GAP.justified &&
      !hasWallBetween(before[0] as Word, after[0] as Word, walls)
    );
  };
  const joined: Piece[] = [];
  for (let from = 0; from < pieces.length; ) {
    let to = from;
    while (
      to + 1 < pieces.length &&
      isBetweenWords(to) &&
      Math.abs(gapAfter(to) - gapAfter(from)) < size * JUSTIFIED.tolerance
    )
      to++;
    if (to - from < JUSTIFIED.minTypedGaps) {
      joined.push(pieces[from++] as Piece);
      continue;
    }
    const words = pieces.slice(from, to + 1).flatMap((piece) => piece.words);
    const least = words.slice(1).every(({ spaced }) => spaced)
      ? JUSTIFIED.minTypedGaps
      : words.some(({ text }) => /^\p{Ll}+\W?$/u.test(text))
        ? JUSTIFIED.minGapsInProse
        : JUSTIFIED.minGaps;
    const isJustified = to - from >= least && words.some(({ text }) => /\p{Ll}{2}/u.test(text));
    joined.push(isJustified ? pieces.slice(from, to + 1).reduce(joinPieces) : (pieces[from] as Piece));
    from = isJustified ? to + 1 : from + 1;
  }
  return joined;
}

/** A table's rule is often drawn cell by cell, and once for each side. */
function joinRules(rules: Box[], at: "top" | "left", from: "left" | "top", to: "right" | "bottom"): Box[] {
  const tracks: Box[][] = [];
  for (const rule of rules.sort((a, b) => a[at] - b[at])) {
    const track = tracks.at(-1);
    if (track && rule[at] - (track[0] as Box)[at] <= RULE_TOLERANCE) track.push(rule);
    else tracks.push([rule]);
  }
  return tracks.flatMap((track) => {
    const joined: Box[] = [];
    for (const rule of track.sort((a, b) => a[from] - b[from])) {
      const last = joined.at(-1);
      if (last && rule[from] <= last[to] + RULE_TOLERANCE) last[to] = Math.max(last[to], rule[to]);
      else joined.push({ ...rule });
    }
    return joined;
  });
}
