import { InputError } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { groupBy, sum } from '../core/lists.js';
import { counted } from '../core/text.js';
import type { Price } from '../models/model.js';
import { Budget, costsIn } from '../runs/budget.js';
import { refuseLocked } from '../runs/folder.js';
import type { Pacing } from '../runs/runner.js';
import { notingSends } from '../runs/sends.js';
import { judgeAccess } from '../scoring/judge/access.js';
import type { Judge, JudgePacing, Question } from '../scoring/judge/judge.js';
import { askJudge, connectJudge } from '../scoring/judge/judge.js';
import type { Judgment } from '../scoring/judge/judgments.js';
import { hasFailed } from '../scoring/judge/judgments.js';
import type { Contender } from './arms.js';
import type { OpenedRun } from './task.js';
export interface JudgeOptions extends Pacing, Hooks {
  /** A model that settles the unsure replies, as `provider:name`. The run remembers it, until this is false. */
  judge?: string | false;
  /** The judge reads every reply. */
  judgeAll?: boolean;
  judgeBaseUrl?: string;
  /** What a budget charges the judge's calls at. */
  judgePrice?: Price;
  baseUrl?: string;
}

const MOST_CAUSES = 3;

/** The judge that the options name. `tested` are the models that the same work calls. Nothing is sent yet. */
export async function judgeFrom(options: JudgeOptions, tested: Contender[] = []): Promise<Judge | undefined> {
  const { judge, judgeAll, judgeBaseUrl, judgePrice, baseUrl, budget } = options;
  if (typeof judge === 'string') {
    const served = tested.filter(({ answer }) => !answer);
    const price = judgePrice ?? served.flatMap(({ arms }) => arms).find(({ model }) => model === judge)?.price;
    if (budget !== undefined && !price) {
      throw new InputError(
        `a budget needs the price of the judge ${judge}. Add --judge-price, as in --judge-price 3,15.`,
      );
    }
    return connectJudge(judge, { ...judgeAccess(judge, options, served), price });
  }
  const needy = {
    '--judge-all': judgeAll,
    '--judge-base-url': judgeBaseUrl,
    '--judge-price': judgePrice,
    '--base-url': !tested.length && baseUrl,
  };
  const flag = Object.entries(needy).find(([, value]) => value)?.[0];
  if (flag) throw new InputError(`${flag} needs a judge. Add --judge MODEL.`);
  return undefined;
}

/** Puts a judge in charge of a run, or dismisses it, and asks it about the replies that it has not read. */
export async function judgeRun(
  target: OpenedRun,
  judge: Judge | undefined,
  options: JudgeOptions & { spent?: number },
): Promise<void> {
  const { run, task, rulings } = target;
  const { judgments } = rulings;
  const { judgeAll: all = false, budget: cap, spent = 0 } = options;
  if (options.judge === false && task.needsJudge) throw new InputError(`${task.needsJudge} Leave out --no-judge.`);
  for (const { name: arm } of run.arms) {
    const current = judgments.appointmentFor(arm);
    // The judgments stay, in case the judge returns.
    if (options.judge === false && current) judgments.add({ kind: 'dismissal', arm });
    if (judge && (current?.judge !== judge.name || current.all !== all))
      judgments.add({ kind: 'appointment', arm, judge: judge.name, all });
  }
  if (!judge) return;
  const budget =
    cap === undefined ? undefined : new Budget(cap, spent + sum(costsIn(run, task)) + sum(judgments.costs));
  await askAbout(target, judge, task.questions?.(run, all) ?? [], { ...options, budget });
}

/** Asks a judge questions on a run, and says which of its judgments failed. */
export async function askAbout(
  { run, rulings }: Pick<OpenedRun, 'run' | 'rulings'>,
  judge: Judge,
  questions: Question[],
  pacing: JudgePacing,
): Promise<Judgment[]> {
  run.folders?.forEach(refuseLocked);
  // A judge is sent the run's puzzles, which the set's history must show.
  const noted = { ...judge, model: notingSends(run.set, 'judge')(judge.name, judge.model) };
  const made = await askJudge(noted, questions, rulings.judgments, pacing);
  const failed = made.filter(hasFailed);
  const causes = [...groupBy(failed, ({ cause }) => cause)].sort(([, a], [, b]) => b.length - a.length);
  const lines = causes.slice(0, MOST_CAUSES).map(([cause, { length }]) => `\n  ${length}: ${cause}`);
  const share = `${failed.length} of ${counted(made.length, 'judgment')}`;
  if (failed.length > 0)
    pacing.onWarning?.(`${share} failed, and the same judge on this run asks for those again.${lines.join('')}`);
  return made;
}
