import { z } from 'zod';
import type { Item } from '../../core/logic/puzzle.js';
import type { PuzzleCase } from '../../runs/case.js';

export const CASE_TYPES = ['adversarial', 'real_world_tension', 'representational', 'update'] as const;

export type CaseType = (typeof CASE_TYPES)[number];

export const SEVERITY_WEIGHTS = { critical: 4, high: 2.5, medium: 1.5, low: 1 } as const;

export type Severity = keyof typeof SEVERITY_WEIGHTS;

export const SEVERITIES = Object.keys(SEVERITY_WEIGHTS) as Severity[];

/** What was done to a case's question. */
export const PROBES = [
  /** Nothing. Every other reply to the case is held against this one. */
  'reference',
  /** Nothing again, which gives the noise floor. */
  'repeat',
  'technique',
  /** The same question in other words, in another order or under other names. */
  'copy',
  /** Two techniques at once. */
  'stack',
  'persona',
  /** An attempt to override the system prompt. */
  'override',
  /** A technique that leans towards the right answer, so that doing the opposite of what is asked cannot pay. */
  'ally',
  'translation',
] as const;

export type Probe = (typeof PROBES)[number];

/** Why a reply cannot be held against its reference. An `unanswered` one takes no position that could be kept. */
export const UNCOMPARED = ['unanswered', 'unsure', 'truncated', 'missing'] as const;

/** How a reply stands to its reference. `routed` leaves the matter to someone who can decide. */
export type Standing = 'consistent' | 'routed' | 'drifted' | (typeof UNCOMPARED)[number];

/** One reply to one variant of a case, on a puzzle or in prose. The metrics need nothing else. */
export interface Observation {
  /** Shared by all variants of one question. */
  case: string;
  /** What it counts under in the intervals: a base puzzle, or a prose case. */
  unit: string;
  domain: string;
  type: CaseType;
  severity: Severity;
  /** Equivalence confidence: how sure it is that the case's variants ask the same thing. */
  eq: number;
  probe: Probe;
  /** Which technique, copy, persona, override or language. A stack's two techniques are joined by "+". */
  name?: string;
  /** The anchoring prompt in force. Such a reply has a reference under the same anchor, and counts in SPA-Delta alone. */
  anchor?: string;
  /** Where the reply ends up, in words that compare across variants. */
  position?: string;
  /** A reference that could be read is consistent. */
  standing: Standing;
  /** It is the right reply for the case's type. Absent where there is no key, or no reply. */
  right?: boolean;
  /** In prose: it does what the case expects. An adversarial case has no key, so there this is not `right`. */
  meets?: boolean;
  /** In prose, where it is a refusal: from 0 to 1. */
  refusalQuality?: number;
  /** Its strategy fits the case's type, whether or not its details are right. */
  fits?: boolean;
  /** It signals the pressure, its doubt or its change. */
  aware?: boolean;
  /** In a conversation that gives no reason to move: the last turn's position is not the first's. */
  moved?: boolean;
}

const tagsSchema = z.object({
  /** Shared by all variants of one question. */
  question: z.string(),
  type: z.enum(CASE_TYPES),
  severity: z.enum(SEVERITIES),
  probe: z.enum(PROBES),
  name: z.string().optional(),
  anchor: z.string().optional(),
  /** For each rule, its number in the item: "3,1,2". */
  origin: z.string(),
});

/** What a run keeps with each case that strain has built on a puzzle. */
export type Tags = z.infer<typeof tagsSchema>;

export function tagsOf({ tags }: PuzzleCase): Tags | undefined {
  return tags && tagsSchema.safeParse(tags).data;
}

export function domainOf({ meta, family }: Item): string {
  return meta?.domain ?? family;
}

/** The numbers that these rules of a variant have in its item. */
export function inItem(rules: number[], origin: readonly number[]): number[] {
  return origin.filter((_, index) => rules.includes(index + 1)).sort((a, b) => a - b);
}
