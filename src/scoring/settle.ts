import type { Run } from '../runs/run.js';
import { type Judge, judgeReplies, type Pacing, type Submission, unread } from './judge/judge.js';
import type { Judgment, Judgments } from './judge/judgments.js';
import { type Answered, answeredIn, wordingFor } from './sample.js';

/** Puts a judge in charge of a run's unsure replies, or of all, and asks it about those that it has not read. */
export function settle(
  run: Run,
  judgments: Judgments,
  judge: Judge,
  { all = false, ...pacing }: Pacing & { all?: boolean },
): Promise<Judgment[]> {
  for (const { name: arm } of run.arms) {
    const current = judgments.appointmentFor(arm);
    if (current?.judge === judge.name && current.all === all) continue;
    judgments.add({ kind: 'appointment', arm, judge: judge.name, all });
  }
  return judgeReplies(judge, submissionsIn(run, all), judgments, pacing);
}

/** How many calls `settle` would make on the replies that the run has now. */
export function callsToSettle(run: Run, judgments: Judgments, judge: string, all = false): number {
  return unread(judge, submissionsIn(run, all), judgments).pending.size;
}

function* submissionsIn(run: Run, all: boolean): Generator<Submission> {
  for (const answered of answeredIn(run)) {
    if (all || answered.sample.outcome === 'unsure') yield submissionOf(answered);
  }
}

/** Hands a run back to the reader. The judgments stay, in case the judge returns. */
export function dismissJudge(run: Run, judgments: Judgments): void {
  for (const { name: arm } of run.arms) {
    if (judgments.appointmentFor(arm)) judgments.add({ kind: 'dismissal', arm });
  }
}

export function submissionOf({ sample, puzzle, reply }: Answered): Submission {
  return {
    wording: wordingFor(puzzle),
    reply,
    author: { name: sample.arm, model: sample.model, served: sample.served },
  };
}
