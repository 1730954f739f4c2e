export { InputError } from './core/errors.js';
export type { Hooks } from './core/hooks.js';
export type { Item } from './core/logic/puzzle.js';
export type { Estimate } from './core/stats/interval.js';
export {
  compare,
  compareRuns,
  diagnose,
  type GenerateOptions,
  generateSet,
  plan,
  type RunOptions,
  report,
  runSet,
  type ScoreRunOptions,
  scoreReply,
  scoreRun,
  strain,
  sweep,
  tune,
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
export type { Swept } from './studies/climb.js';
export type { CompareOptions, Comparison } from './studies/compare.js';
export type { Compared, CompareRunsOptions } from './studies/compare-runs.js';
export type { DiagnoseOptions, Diagnoses } from './studies/diagnose/diagnose.js';
export type { Planned, PlanOptions } from './studies/plan.js';
export type { StrainOptions } from './studies/strain.js';
export type { SweepOptions } from './studies/sweep.js';
export type { TuneOptions } from './studies/tune.js';
export type { Tuned } from './studies/tune-text.js';
