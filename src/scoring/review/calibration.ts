import type { PuzzleRun, ScoreOptions } from '../../runs/run.js';
import { byJudge } from '../decision.js';
import type { Question } from '../judge/judge.js';
import { questionsOn } from '../judge/judge.js';
import { Judgments, replyDigest } from '../judge/judgments.js';
import { type Outcome, passes } from '../outcome.js';
import { score } from '../rubric.js';
import { type Answered, answeredIn } from '../sample.js';
import { submissionOf } from '../settle.js';
import { type Agreement, agreementOf, type Pair } from './agreement.js';
import { LABELLED_OUTCOMES, type PuzzleLabels, sampleId } from './puzzles.js';

/** A reply with two opinions of it. */
export interface Compared extends Pair {
  sample: string;
  item: string;
  arm: string;
  run: number;
  /** Why the machine gave its verdict. */
  reason?: string;
  response: string;
}

export type Calibration = Agreement<Compared>;

type Labelled = Answered & { id: string; label: Outcome };
type Opinion = { outcome: Outcome; reason?: string };

export function calibrateReader(run: PuzzleRun, labels: PuzzleLabels, options: ScoreOptions): Calibration {
  return compare(labelledIn(run, labels, options), ({ sample }) => sample, options);
}

/** On the samples that both labelled. */
export function calibratePerson(
  run: PuzzleRun,
  labels: PuzzleLabels,
  second: PuzzleLabels,
  options: ScoreOptions,
): Calibration {
  const opinions = new Map(Array.from(second.labels, ([{ id }, outcome]) => [id, { outcome }]));
  return compare(labelledIn(run, labels, options), ({ id }) => opinions.get(id), options);
}

/** Has a judge read the labelled replies, without putting it in charge of the run. */
export function questionsOnLabelled(run: PuzzleRun, labels: PuzzleLabels): Question[] {
  return questionsOn(labelledIn(run, labels, {}).map(submissionOf));
}

/**
 * From the stored judgments. A failed call says nothing of the judge and is left out. Once there is none, the run keeps
 * the result, which is what ends the report's warning.
 */
export function calibrateJudge(
  run: PuzzleRun,
  labels: PuzzleLabels,
  judge: string,
  options: ScoreOptions,
): Calibration {
  const labelled = labelledIn(run, labels, options);
  const judgments = new Judgments(run.folders);
  function opinionOf({ puzzle, asked, text: reply }: Labelled): Opinion | undefined {
    const judgment = judgments.find(judge, replyDigest(puzzle, reply));
    if (!judgment || judgment.kind === 'failure') return undefined;
    return byJudge(judgment, (reading) => score(reading, puzzle, asked.expected, options));
  }
  const calibration = compare(labelled, opinionOf, options);
  const { compared, passAgreement } = calibration;
  if (passAgreement && compared === labelled.length) {
    judgments.add({ kind: 'calibration', judge, labels: compared, agreement: passAgreement.value });
  }
  return calibration;
}

function labelledIn(run: PuzzleRun, { labels }: PuzzleLabels, options: ScoreOptions): Labelled[] {
  const byId = new Map(Array.from(labels, ([{ id }, outcome]) => [id, outcome]));
  const labelled: Labelled[] = [];
  for (const answered of answeredIn(run, options)) {
    const id = sampleId(run, answered);
    const label = byId.get(id);
    if (label) labelled.push({ ...answered, id, label });
  }
  return labelled;
}

function compare(
  labelled: Labelled[],
  opinionOf: (each: Labelled) => Opinion | undefined,
  options: ScoreOptions,
): Calibration {
  const pairs = labelled.flatMap((each): Compared[] => {
    const { id, sample, label, text: reply } = each;
    const opinion = opinionOf(each);
    if (!opinion) return [];
    const which = { sample: id, item: sample.case, arm: sample.arm, run: sample.run };
    return [{ ...which, label, verdict: opinion.outcome, reason: opinion.reason, response: reply }];
  });
  const passing = new Set<string>(LABELLED_OUTCOMES.filter((outcome) => passes(outcome, options)));
  return agreementOf(pairs, (outcome) => passing.has(outcome));
}
