export { InputError } from './core/errors.js';
export type { Item } from './core/logic/puzzle.js';
export type { Estimate } from './core/stats/interval.js';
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
export type { ModelFunction } from './models/function.js';
export type { Message, Reply } from './models/model.js';
export { type PuzzleSet, readSet } from './puzzles/sets/store.js';
export type { Outcome } from './scoring/outcome.js';
export type { Verdict } from './scoring/rubric.js';
export type { Sample, ScoreOptions } from './scoring/sample.js';
export type { Scores } from './scoring/scores.js';
export type { Result } from './scoring/summary.js';
export type { CompareOptions, Comparison } from './studies/compare.js';
