// What a page's script is given. The browser shares these types, so nothing here may import from Node.

/** A field that is left out lets everything through. The model goes by its index. */
export type TranscriptFilter = Partial<Record<'model' | 'kind' | 'outcome', string>>;

/** Where a value lies in the archive. */
export type Ref = [chunk: number, index: number];

export interface Transcripts {
  arms: { name: string; baseline: boolean; system?: string }[];
  cases: CaseEntry[];
  samples: SampleEntry[];
  /** JSON lists, gzipped and in base64. One is opened only when a transcript in it is. */
  archive: string[];
}

export interface CaseEntry {
  id: string;
  kind: 'trap' | 'control';
  /** Its twin's index among the cases. */
  twin?: number;
  text: Ref;
}

/** A row, because there are many. The arm and the case are indexes. */
export type SampleEntry = [arm: number, asked: number, run: number, outcome: string, pass: boolean, text: Ref];

export interface CaseText {
  turns: string[];
  /** A trap's conflict, or the same rules as they stand in its twin. */
  rules: { label: string; text: string; planted: boolean }[];
  solution?: string;
  about: string;
}

export interface SampleText {
  replies: { text: string; reasoning?: string }[];
  reason: string;
  decidedBy?: string;
  /** Within the last reply. */
  evidence: { start: number; end: number; shows: string }[];
}
