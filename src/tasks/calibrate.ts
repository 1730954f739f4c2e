import { InputError } from '../core/errors.js';
import type { ScoreOptions } from '../runs/run.js';
import { type Agreement, agreementOf } from '../scoring/review/agreement.js';
import type { Opinion, Subject } from '../scoring/review/labelling.js';
import type { Labels, LeftOut } from '../scoring/review/labels.js';
import { askAbout, type JudgeOptions, judgeFrom } from './judging.js';
import { open } from './open.js';
import { labellingOf, loadLabels } from './review.js';

export interface CalibrateOptions extends ScoreOptions, JudgeOptions {
  /** A file of labels, which are taken as right. */
  labels: string;
  /** A second person's labels, to check in place of the reader. */
  second?: string;
}

/** A reply with its label, and the verdict that is being checked. */
export interface Compared extends Opinion {
  sample: string;
  item: string;
  arm: string;
  run: number;
  label: string;
  response: string;
}

export interface Calibration extends Agreement<Compared> {
  /** "reader", a judge's name, or the second person's file. */
  checked: string;
  /** The rubric's, in its order. */
  outcomes: readonly string[];
  leftOut: LeftOut[];
  /** Calls to the judge that failed or were not made. The run keeps the result only once there is none. */
  unjudged: number;
}

/** Holds the reader, a judge or a second person against labels. No verdict changes, and no judge is put in charge. */
export async function calibrate(address: string, options: CalibrateOptions): Promise<Calibration> {
  const opened = await open(address);
  const { run, rulings } = opened;
  const labelling = labellingOf(opened);
  const given = await loadLabels(opened, options.labels, options);
  const labels = byId(given);
  const subjects: Subject[] = [];
  for (const subject of labelling.subjects(run, options, rulings))
    if (labels.has(subject.target.id)) subjects.push(subject);

  function compare(checked: string, opinionOf: (subject: Subject) => Opinion | undefined): Calibration {
    const compared = subjects.flatMap((subject): Compared[] => {
      const { id, slot } = subject.target;
      const [label, opinion] = [labels.get(id), opinionOf(subject)];
      const which = { sample: id, item: slot.case, arm: slot.arm, run: slot.repeat };
      return label && opinion ? [{ ...which, label, ...opinion, response: subject.response }] : [];
    });
    const agreement = agreementOf(compared, (outcome) => labelling.passes(outcome, options));
    return { checked, ...agreement, outcomes: labelling.outcomes, leftOut: given.leftOut, unjudged: 0 };
  }

  const named = await judgeFrom(options);
  if (options.second !== undefined) {
    const second = byId(await loadLabels(opened, options.second, options));
    const found = compare(options.second, ({ target }) => {
      const verdict = second.get(target.id);
      return verdict === undefined ? undefined : { verdict };
    });
    if (found.compared > 0) return found;
    throw new InputError(
      `${options.labels} and ${options.second} label no sample in common. Give both people the same page.`,
    );
  }
  const judge = named?.name ?? labelling.judgeOf?.(run, rulings);
  if (judge === undefined) return compare('reader', (subject) => subject.opinion());

  const { judgments } = rulings;
  const questions = labelling.questions(subjects);
  if (named) await askAbout(opened, named, questions, { ...options, budget: undefined });
  const unjudged = questions.filter(({ digest }) => (judgments.stored(judge, digest)?.kind ?? 'failure') === 'failure');
  const found = { ...compare(judge, (subject) => subject.opinion(judge)), unjudged: unjudged.length };
  const { compared, passAgreement, falsePassRate, falsePasses } = found;
  if (passAgreement && unjudged.length === 0) {
    const failures = { failures: falsePassRate?.puzzles ?? 0, falsePasses: falsePasses.length };
    judgments.add({ kind: 'calibration', judge, labels: compared, agreement: passAgreement.value, ...failures });
    const fault = judgments.faultOf(judge);
    if (fault) options.onWarning?.(`the judge ${judge} ${fault}, so its judgments no longer count in this run.`);
  }
  return found;
}

function byId({ labels }: Labels): Map<string, string> {
  return new Map(Array.from(labels, ([{ id }, outcome]) => [id, outcome]));
}
