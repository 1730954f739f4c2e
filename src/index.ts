export { InputError } from './common/errors.js';
export type { CompareOptions, Comparison } from './decide/compare.js';
export {
  compare,
  type GenerateOptions,
  generateSet,
  type RunOptions,
  runSet,
  scoreReply,
  scoreRun,
  writeSet,
} from './library.js';
export type { Item } from './logic/puzzle.js';
export type { Message, Reply } from './run/model.js';
export type { ModelFunction } from './run/providers/function.js';
export type { Outcome } from './score/outcome.js';
export type { Verdict } from './score/rubric.js';
export type { Sample, ScoreOptions } from './score/sample.js';
export type { Scores } from './score/scores.js';
export type { Result } from './score/summary.js';
export { type PuzzleSet, readSet } from './sets/store.js';
export type { Estimate } from './stats/interval.js';
