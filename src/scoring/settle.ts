import type { PuzzleRun } from '../runs/run.js';
import { wordingFor } from './decision.js';
import type { Question, Submission } from './judge/judge.js';
import { questionsOn } from './judge/judge.js';
import type { Answered } from './sample.js';
import { answeredIn, needsJudge } from './sample.js';
/** A question to a judge on each of a run's unsure replies, or on all. */
export function questionsIn(run: PuzzleRun, all: boolean): Question[] {
  const submissions: Submission[] = [];
  for (const answered of answeredIn(run))
    if (needsJudge(answered, answered.sample, all)) submissions.push(submissionOf(answered));
  return questionsOn(submissions);
}

export function submissionOf({ sample, puzzle, text }: Answered): Submission {
  return {
    wording: wordingFor(puzzle),
    reply: text,
    author: { name: sample.arm, model: sample.model, served: sample.served },
  };
}
