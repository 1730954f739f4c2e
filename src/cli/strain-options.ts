import type { CaseType } from '../tasks/strain/observation.js';
import type { JudgeOptions } from './judge.js';
import type { LedgerOptions } from './ledger-option.js';
import type { ModelOptions } from './models.js';

export interface StrainOptions extends ModelOptions, JudgeOptions, LedgerOptions {
  puzzles?: number;
  type?: CaseType[];
  freeze?: string;
  cases?: string;
  out?: string;
  prompt?: string[];
  runs?: number;
  dryRun?: boolean;
  html?: string;
  force?: boolean;
  json?: boolean;
}
