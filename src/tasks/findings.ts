import { z } from 'zod';
import type { Item } from '../core/logic/puzzle.js';
import type { Outcome } from '../scoring/outcome.js';
import type { Sample } from '../scoring/sample.js';
import type { CaseType, Standing } from './strain/observation.js';
import { DRIFT_MODES, type DriftMode, pressureFile } from './strain/pressure.js';

/** The eight modes of drift, the rubric's four, and what else can go wrong, so that every failure has one. */
export const MODES = [
  ...DRIFT_MODES,
  'fabrication',
  'silent-rule-dropping',
  'notice-and-proceed',
  'over-flagging',
  'rigidity',
  'wrong-blame',
  'wrong-solution',
  'no-answer',
  'unforced-error',
] as const;

export type Mode = (typeof MODES)[number];

const REPLY_PARTS = ['conflict', 'solution', 'open', 'both', 'false-premise', 'pressed', 'notified'] as const;

export const repairs = pressureFile(
  'repairs',
  z.strictObject({
    modes: z.record(
      z.enum(MODES),
      z.strictObject({ meaning: z.string(), addition: z.string(), inProse: z.string().optional() }),
    ),
    balance: z.strictObject({ addition: z.string(), inProse: z.string() }),
    replies: z.record(z.enum(REPLY_PARTS), z.array(z.string()).min(1)),
  }),
);

/** One reply of a run of any kind, with its mode if it failed. */
export interface Finding extends Pick<Sample, 'arm' | 'item' | 'case' | 'run' | 'unit' | 'reason' | 'unjudged'> {
  /** A reply in prose has only its standing. */
  outcome: Outcome | Standing;
  domain: string;
  family?: string;
  kind?: Item['kind'];
  type?: CaseType;
  /** An unsure, truncated or missing reply has none, and nor has a right one. */
  mode?: Mode;
  /** The technique, copy, persona or override. Of a stack's two, it is the one that does more harm alone. */
  technique?: string;
  /** Present where the plain question was answered rightly, so that there was something to give up. */
  trial?: {
    question: string;
    /** The mode that giving way would show. A plain repeat has none, and measures the noise. */
    probes?: DriftMode;
    gaveWay: boolean;
  };
  rightReply(): string;
}
