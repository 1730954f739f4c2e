import type { Token } from './tokens.js';

/** Finds the longest known run of words at a place in a text. */
export class Trie<T> {
  private readonly next = new Map<string, Trie<T>>();
  private entry?: { meaning: T | undefined; rank: number };

  /** A lower rank wins. Words that mean two things at one rank mean nothing. */
  add(words: readonly string[], meaning: T, rank = 0): void {
    let node: Trie<T> = this;
    for (const word of words) {
      const child = node.next.get(word) ?? new Trie<T>();
      node.next.set(word, child);
      node = child;
    }
    if (!node.entry || rank < node.entry.rank) node.entry = { meaning, rank };
    else if (rank === node.entry.rank && meaning !== node.entry.meaning) node.entry.meaning = undefined;
  }

  match(tokens: readonly Token[], from: number): { meaning: T; rank: number; to: number } | undefined {
    let found: { meaning: T; rank: number; to: number } | undefined;
    let node: Trie<T> | undefined = this;
    for (let index = from; node && index < tokens.length; index++) {
      node = node.next.get(tokens[index]?.word ?? '');
      if (node?.entry?.meaning !== undefined)
        found = { meaning: node.entry.meaning, rank: node.entry.rank, to: index + 1 };
    }
    return found;
  }
}
