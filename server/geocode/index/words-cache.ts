interface Node<T> {
  value: T | undefined;
  next: Map<string, Node<T>> | undefined;
}

const MAX_NODES = 100_000;

/** Remembers what a run of words stands for, without joining them into a key, which costs more than most look-ups. */
export class WordsCache<T> {
  readonly #workOut: (words: string[]) => T;
  readonly #root: Node<T> = { value: undefined, next: undefined };
  #size = 0;

  constructor(workOut: (words: string[]) => T) {
    this.#workOut = workOut;
  }

  get(words: string[]): T {
    // Queries never run out, so a full cache starts afresh.
    if (this.#size > MAX_NODES) [this.#root.next, this.#size] = [undefined, 0];
    let node = this.#root;
    for (const word of words) {
      node.next ??= new Map();
      let next = node.next.get(word);
      if (!next) {
        next = { value: undefined, next: undefined };
        node.next.set(word, next);
        this.#size++;
      }
      node = next;
    }
    node.value ??= this.#workOut(words);
    return node.value;
  }
}
