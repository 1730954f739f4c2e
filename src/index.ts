export { InputError } from './core/errors.js';
export type { Hooks } from './core/hooks.js';
export type { Item } from './core/logic/puzzle.js';
export type { Estimate } from './core/stats/interval.js';
export {
  compare,
  diagnose,
  type GenerateOptions,
  generateSet,
  type RunOptions,
  report,
  runSet,
  type ScoreRunOptions,
  scoreReply,
  scoreRun,
  strain,
  writeSet,
} from './library.js';
export type { ModelFunction } from './models/function.js';
export type { Message, Outputs, Part, Reply, Tool, ToolCall } from './models/model.js';
export { type PuzzleSet, readSet } from './puzzles/sets/store.js';
export type { ScoreOptions } from './runs/run.js';
export type { Outcome } from './scoring/outcome.js';
export type { Verdict } from './scoring/rubric.js';
export type { Sample } from './scoring/sample.js';
export type { Scores } from './scoring/scores.js';
export type { Result } from './scoring/summary.js';
export type { CompareOptions, Comparison } from './studies/compare.js';
export type { DiagnoseOptions, Diagnoses } from './studies/diagnose/diagnose.js';
export type { StrainOptions } from './studies/strain.js';
