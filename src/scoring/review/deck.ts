// What the review page is given. The browser shares these types, so this file imports nothing.

/** An outcome that a person can pick. */
export interface Choice {
  outcome: string;
  /** The key that picks it: a digit, or a letter other than u and n. */
  key: string;
  meaning: string;
  pass: boolean;
}

/** The outcomes open to one kind of reply. */
export interface Scale {
  choices: Choice[];
  /** What to bear in mind when choosing. */
  guidance: string;
}

export type CardBlock =
  | { kind: 'text'; text: string; marked?: string[] }
  /** The first row is the header, which may be empty. */
  | { kind: 'table'; rows: string[][] };

/** Something to read beside a reply: a key, a puzzle, an earlier turn. A pinned panel stays in view. */
export interface Panel {
  heading: string;
  blocks: CardBlock[];
  pinned?: boolean;
}

export interface Card {
  /** Says nothing of who replied, and comes back in the labels file. */
  id: string;
  scale: Scale;
  reply: CardBlock[];
  panels: Panel[];
}

/** Cards share their scales and panels, which stand once and go by index. */
export interface Deck {
  /** The same for pages of the same replies. The browser keeps a page's labels under it. */
  id: string;
  scales: Scale[];
  panels: Panel[];
  cards: (Pick<Card, 'id' | 'reply'> & { scale: number; panels: number[] })[];
  /** The fields that open every row of the labels file. */
  format: { format: string; version: number };
}
