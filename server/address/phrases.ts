import { keyAt, type Token } from "./tokens.ts";

interface Node<T> {
  value?: T;
  next?: Map<string, Node<T>>;
}

/** Phrases of one or more words, each with a value, to be found in a row of tokens. */
export class Phrases<T = true> {
  readonly #root: Node<T> = {};

  set(words: string[], value: T): void {
    let node = this.#root;
    for (const word of words) {
      node.next ??= new Map();
      const child = node.next.get(word) ?? {};
      node.next.set(word, child);
      node = child;
    }
    node.value = value;
  }

  get(words: string[]): T | undefined {
    let node: Node<T> | undefined = this.#root;
    for (const word of words) node = node?.next?.get(word);
    return node?.value;
  }

  has(word: string): boolean {
    return this.#root.next?.get(word)?.value !== undefined;
  }

  get firstWords(): string[] {
    return [...(this.#root.next?.keys() ?? [])];
  }

  /** The longest phrase that starts at a token. */
  at(tokens: Token[], from: number): { value: T; to: number } | undefined {
    let found: { value: T; to: number } | undefined;
    let node = this.#root.next?.get(keyAt(tokens, from));
    for (let to = from + 1; node; to++) {
      if (node.value !== undefined) found = { value: node.value, to };
      node = node.next?.get(keyAt(tokens, to));
    }
    return found;
  }
}
