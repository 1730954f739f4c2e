import type { Run, ScoreOptions } from '../../runs/run.js';
import type { Question } from '../judge/judge.js';
import type { Rulings } from '../rulings.js';
import type { Card } from './deck.js';
import type { Target } from './labels.js';

/** What people can label in a task's runs. It is all that `review`, `calibrate` and `score --labels` know of the task. */
export interface Labelling<R extends Run = Run, S extends Subject = Subject> {
  /** Every outcome that a label can give. */
  outcomes: readonly string[];
  passes(outcome: string, options: ScoreOptions): boolean;
  /** One at a time, since a run's replies need not fit in memory. */
  subjects(run: R, options: ScoreOptions, rulings: Rulings): Iterable<S>;
  cards(run: R, chosen: S[]): Card[];
  questions(chosen: S[]): Question[];
  /** The run's judge, where the task has no reader. */
  judgeOf?(run: R, rulings: Rulings): string;
}

/** One thing to label: a reply, or one aspect of it. */
export interface Subject {
  target: Target;
  response: string;
  /** Neither the reader, the run's judge nor a label has settled it. */
  unsure: boolean;
  /** The verdict of a judge, or else the reader's. A judge has none if its call failed, or if there is nothing to read. */
  opinion(judge?: string): Opinion | undefined;
}

export interface Opinion {
  verdict: string;
  reason?: string;
}

/** The `size` subjects with the lowest ids. Ids are hashes, so that is a random sample, and a larger one contains it. */
export function randomSample<S extends Subject>(subjects: Iterable<S>, size: number): S[] {
  let kept: S[] = [];
  const trimmed = () => kept.sort((a, b) => (a.target.id < b.target.id ? -1 : 1)).slice(0, size);
  // Trimming as it goes keeps a large run's replies out of memory.
  for (const subject of subjects) if (kept.push(subject) > 2 * size) kept = trimmed();
  return trimmed();
}
