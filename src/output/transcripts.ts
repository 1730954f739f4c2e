// What a page's script is given. The browser shares this file, so nothing here may import from Node.

/** A field that is left out lets everything through. The model goes by its index. */
export type TranscriptFilter = Partial<Record<'model' | 'kind' | 'outcome', string>>;

export interface Transcripts {
  models: { name: string; baseline: boolean }[];
  cases: CaseRow[];
  outcomes: { name: string; pass: boolean }[];
  samples: SampleRow[];
  /** JSON lists, gzipped and in base64. One is opened only when a transcript in it is. */
  archive: string[];
}

/** Where a value lies in the archive. */
export type Ref = [chunk: number, index: number];

export interface CaseRow {
  id: string;
  kind: 'trap' | 'control';
  /** Its twin's index among the cases. */
  twin?: number;
}

/** An array, because there are many. The model, the case and the outcome are indexes. */
export type SampleRow = [model: number, asked: number, run: number, outcome: number, text: Ref];

export interface QuotedRule {
  label: string;
  text: string;
  /** Where it stands, in a workspace. */
  document?: string;
  planted?: boolean;
}

export interface CaseText {
  /** A trap's conflict, or the same rules as they stand in its twin. */
  rules: QuotedRule[];
  solution?: string;
  /** There are other solutions. */
  open?: boolean;
  about: string;
}

/** One part of a conversation. What many conversations share lies elsewhere in the archive. */
export interface PageStep<Text = string | Ref> {
  kind: 'system' | 'request' | 'reasoning' | 'reply' | 'call' | 'result';
  text: Text;
  tool?: string;
}

/** What the model said and did once it had the whole request. */
export function answerOf(steps: PageStep<string>[]): PageStep<string>[] {
  const start = steps.findLastIndex(({ kind }) => kind === 'request');
  return steps.slice(start + 1).filter(({ kind }) => kind === 'reply' || kind === 'call');
}

export interface SampleText {
  /** Its `CaseText`. */
  asked: Ref;
  steps: PageStep[];
  reason: string;
  decidedBy?: string;
  /** The words that the verdict rests on, unless they are just the last step, a reply. */
  words?: string;
  evidence: { start: number; end: number; shows: string }[];
  /** The rules that its plan breaks. */
  broken?: QuotedRule[];
  /** In a workspace: the documents that it read, and whether all those of the conflict are among them. */
  documents?: { opened: string[]; sawConflict?: boolean };
}
