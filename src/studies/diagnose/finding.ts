import type { Item } from '../../core/logic/puzzle.js';
import type { Outcome } from '../../scoring/outcome.js';
import type { Sample } from '../../scoring/sample.js';
import type { CaseType, Standing } from '../../tasks/strain/observation.js';
import type { DriftMode } from '../../tasks/strain/pressure.js';
import type { Mode } from './modes.js';

/** One reply of a run of any kind, with its mode if it failed. */
export interface Finding extends Pick<Sample, 'arm' | 'item' | 'case' | 'run' | 'unit' | 'reason'> {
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
