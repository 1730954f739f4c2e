import type { Chart } from './chart.js';
import type { TranscriptFilter, Transcripts } from './transcripts.js';

/**
 * A part of a document, which `textOf`, `markdownOf` and `pageOf` each show as well as they can.
 * Every string in it is shown as text.
 */
export type Block =
  | { kind: 'heading' | 'paragraph' | 'lead' | 'caution' | 'note'; text: string }
  /** Its lines are kept. */
  | { kind: 'quote'; text: string }
  /** A line to copy into a shell, which is never wrapped. */
  | { kind: 'command'; text: string }
  | { kind: 'list'; items: string[] }
  | { kind: 'terms'; terms: (readonly [term: string, meaning: string])[] }
  /** The first cell names its row. */
  | { kind: 'table'; head: string[]; rows: Cell[][] }
  /** Texts side by side where there is room. Their lines are kept. */
  | { kind: 'panels'; panels: { title: string; text: string }[] }
  | { kind: 'bars'; groups: BarGroup[] }
  /** Only a page draws, so give the same figures in a table. */
  | { kind: 'charts'; charts: { title: string; chart: Chart }[] }
  /** Only a page shows these. It may have one such block. */
  | { kind: 'transcripts'; transcripts: Transcripts }
  /** What a terminal leaves out. Given a summary, a page folds it away under that. */
  | { kind: 'detail'; summary?: string; blocks: Block[] }
  /**
   * What quotes puzzles, keys or replies. Text and Markdown end up in logs and comments, so they show `otherwise`.
   * Only a page asks for the blocks, and it carries the canaries of their sets.
   */
  | { kind: 'private'; canaries: string[]; blocks(): Block[]; otherwise?: Block[] };

/** Text, or a share from 0 to 1 that is drawn as a bar. */
export type Cell = string | { bar: number };

export interface BarGroup {
  title: string;
  bars: Bar[];
  /** What to say if there are no bars. */
  otherwise: string;
}

export interface Bar {
  label: string;
  meaning: string;
  count: number;
  total: number;
  /** What the total counts, as in "on traps". */
  scope: string;
  /** The transcripts that a click opens, on a page that has any. */
  opens?: TranscriptFilter;
}

export const heading = (text: string): Block => ({ kind: 'heading', text });
export const paragraph = (text: string): Block => ({ kind: 'paragraph', text });
export const caution = (text: string): Block => ({ kind: 'caution', text });
export const note = (text: string): Block => ({ kind: 'note', text });
export const detail = (...blocks: Block[]): Block => ({ kind: 'detail', blocks });
