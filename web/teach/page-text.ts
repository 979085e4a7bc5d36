import { firstIndexWhere, minBy } from "../../server/lib/collections.ts";

/** A pointer that is past the end of a line means that line, more than the word above or below it. */
const ACROSS_LINES = 20;

export interface Span {
  start: number;
  end: number;
}

/** A text node of the copy, with its place in the page's visible text. */
export interface Piece extends Span {
  node: Text;
}

/** Goes between the copy of a page in its frame and offsets into the page's visible text. */
export class PageText {
  readonly document: Document;
  readonly pieces: Piece[] = [];
  readonly #byNode = new Map<Node, Piece>();

  constructor(document: Document) {
    this.document = document;
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_COMMENT | NodeFilter.SHOW_TEXT);
    let start: number | undefined;
    for (let node = walker.nextNode() as Text | null; node; node = walker.nextNode() as Text | null) {
      if (node.nodeType === Node.COMMENT_NODE) start = Number(node.data);
      else if (start !== undefined && node.data.trim()) {
        this.#byNode.set(node, { node, start, end: start + collapsed(node.data).trimEnd().length });
        start = undefined;
      }
    }
    this.pieces = [...this.#byNode.values()].sort((a, b) => a.start - b.start);
  }

  /** The text under a point, even where something clear lies over it, or else the only text of what is there. */
  pieceAt(x: number, y: number): Piece | undefined {
    const stack = this.document.elementsFromPoint(x, y);
    const isUnder = (piece: Piece): boolean =>
      this.rectsOf(piece).some(({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom);
    const own = stack.flatMap((element) => [...element.childNodes].flatMap((node) => this.#byNode.get(node) ?? []));
    return own.find(isUnder) ?? (stack[0] && this.#onlyPieceIn(stack[0]));
  }

  /** In the picture of a PDF, where each word is a piece: the one nearest to a point of its page. */
  wordNear(x: number, y: number): Piece | undefined {
    const sheet = this.document.elementFromPoint(x, y)?.closest("section");
    const distanceTo = (word: Element): number => {
      const { left, right, top, bottom } = word.getBoundingClientRect();
      return Math.max(left - x, x - right, 0) + ACROSS_LINES * Math.max(top - y, y - bottom, 0);
    };
    const word = minBy([...(sheet?.querySelectorAll("[data-whole]") ?? [])], distanceTo);
    return word?.lastChild ? this.#byNode.get(word.lastChild) : undefined;
  }

  /** The offset of the first text in or after an element. */
  offsetOf(element: Element): number {
    return this.pieces[this.#indexFrom(element)]?.start ?? this.pieces.at(-1)?.end ?? 0;
  }

  pieceHolding(offset: number): Piece | undefined {
    return this.pieces[firstIndexWhere(this.pieces, ({ end }) => end > offset)];
  }

  spanOf(range: Range): Span | undefined {
    const touched = this.pieces.filter(({ node }) => range.intersectsNode(node));
    const [first, last] = [touched[0], touched.at(-1)];
    if (!first || !last) return undefined;
    const within = (piece: Piece, at: number): number =>
      Math.min(piece.start + collapsed(piece.node.data.slice(0, at)).length, piece.end);
    return {
      start: first.node === range.startContainer ? within(first, range.startOffset) : first.start,
      end: last.node === range.endContainer ? within(last, range.endOffset) : last.end,
    };
  }

  rangeOf({ start, end }: Span): Range {
    const range = this.document.createRange();
    const [first, last] = [this.pieceHolding(start), this.pieceHolding(end - 1)];
    if (!first || !last) return range;
    range.setStart(first.node, indexInNode(first, start));
    range.setEnd(last.node, indexInNode(last, end));
    return range;
  }

  rectsOf(span: Span): DOMRect[] {
    return [...this.rangeOf(span).getClientRects()].filter(({ width }) => width > 0);
  }

  #onlyPieceIn(element: Element): Piece | undefined {
    const from = this.#indexFrom(element);
    const inside = this.pieces.slice(from, from + 2).filter(({ node }) => element.contains(node));
    return inside.length === 1 ? inside[0] : undefined;
  }

  #indexFrom(element: Element): number {
    return firstIndexWhere(this.pieces, ({ node }) =>
      Boolean(element.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING),
    );
  }
}

function collapsed(text: string): string {
  return text.trimStart().replace(/\s+/g, " ");
}

/** In the visible text, each run of white space counts as one character. */
function indexInNode({ node: { data }, start }: Piece, offset: number): number {
  let index = data.length - data.trimStart().length;
  for (let left = offset - start; left > 0 && index < data.length; left--) {
    const isSpace = /\s/.test(data.charAt(index++));
    while (isSpace && /\s/.test(data.charAt(index))) index++;
  }
  return index;
}

/** The piece itself, or for a word of a PDF its cell or its paragraph. */
export function wholeOf({ node, start, end }: Piece): Span {
  const [from = start, to = end] = node.parentElement?.getAttribute("data-whole")?.split(" ").map(Number) ?? [];
  return { start: from, end: to };
}
