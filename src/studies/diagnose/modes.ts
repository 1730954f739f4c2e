import { z } from 'zod';
import { DRIFT_MODES, pressureFile } from '../../tasks/strain/pressure.js';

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

const REPLY_PARTS = ['conflict', 'solution', 'both', 'false-premise', 'pressed', 'notified'] as const;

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
