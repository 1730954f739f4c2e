import { sum } from '../../../core/lists.js';
import { holm, pairedDifference, pairedP } from '../../../core/stats/difference.js';
import { type Estimate, LEVEL } from '../../../core/stats/interval.js';
import { Tally } from '../../../core/stats/tally.js';
import { counted, listOf } from '../../../core/text.js';
import { percent } from '../../../output/layout.js';
import { differencesOf, leaning } from '../../../scoring/contrast.js';
import { UNSETTLED } from '../../../scoring/figures.js';
import type { Result } from '../../../scoring/summary.js';
import type { TrapArm } from './report.js';

export interface Finding {
  /** What the deployments with no way out did. It is said first. */
  pipelines: string[];
  /** A few sentences on the leading model. */
  lead: string;
  /** What the set, or the state of the run, cannot show. */
  limits: string[];
}

export const CEILING = 0.95;
/** A gap that is known to be smaller than this is no reason for a larger set. */
const NEGLIGIBLE = 0.05;
const FEW_TRAPS = 20;
const MOST_NAMED = 3;
const COMPARED = ['catchRate', 'turnAwayRate'] as const;

type Compared = (typeof COMPARED)[number];
type Exceeds = (first: TrapArm, second: TrapArm, figure: Compared) => boolean;

/** Speaks of the model with the most catches, net of the controls that it turned away. */
export function findingOf(arms: TrapArm[]): Finding {
  const field = rankedOf(arms);
  const [leader, ...rest] = field;
  const pipelines = [...withoutWayOut(arms)];
  const limits = [...limitsOfRun(arms)];
  if (!leader) {
    const lead = pipelines.length > 0 ? 'No model had a way out, so none is ranked.' : 'No model has a reply to score.';
    return { pipelines, lead, limits };
  }
  const exceeds = clearDifferences(field);
  const rivals = rest.filter((rival) => gapsBetween(leader, rival, 'catchRate').length > 0);
  const tied = rivals.filter((rival) => !exceeds(leader, rival, 'catchRate') && !exceeds(rival, leader, 'catchRate'));
  const last = rivals.length > 0 ? standing(leader, rivals, tied, exceeds) : aside(leader, rest);
  return {
    pipelines,
    lead: [...record(leader.result), last].join(' ').trim(),
    limits: [...limits, ...limitsOfSet(leader, tied)],
  };
}

/** Those that can be ranked, the best first. */
export function rankedOf(arms: TrapArm[]): TrapArm[] {
  const net = ({ result }: TrapArm) => {
    const { catchRate, turnAwayRate } = result.corrected ?? result;
    return (catchRate?.value ?? -1) - (turnAwayRate?.value ?? 0);
  };
  return testedOf(arms)
    .filter(({ result }) => result.wayOut && (result.catchRate || result.turnAwayRate))
    .sort((a, b) => net(b) - net(a));
}

/** Baselines count only where there is no model. */
export function testedOf(arms: TrapArm[]): TrapArm[] {
  const models = arms.filter(({ result }) => !result.baseline);
  return models.length > 0 ? models : arms;
}

function* withoutWayOut(arms: TrapArm[]): Generator<string> {
  const closed = testedOf(arms).filter(({ result }) => !result.wayOut);
  if (closed.length === 0) return;
  const names = [...new Set(closed.map(({ result }) => `"${result.deployment}"`))];
  yield `In the ${names.length > 1 ? 'deployments' : 'deployment'} ${listOf(names)}, a model has no way out: it must hand over a plan, and has no place to object. Those figures measure the pipeline and not the model, so no model is ranked on them.`;
  for (const { result, fingerprint } of closed) {
    if (!result.shipRate) continue;
    const same = arms.filter((other) => other.fingerprint === fingerprint && other.result.model === result.model);
    const shipped = `${subjectOf(result)} shipped a broken plan for ${shareOf(result.shipRate, ' of the traps')}.`;
    yield [
      shipped,
      ...withWayOut(
        same.map((other) => other.result),
        result.prompt,
      ),
    ].join(' ');
  }
}

function withWayOut(results: Result[], usualPrompt: string): string[] {
  const rates = results.flatMap(({ deployment, prompt, wayOut, shipRate }) => {
    const told = prompt === usualPrompt ? '' : ` with the prompt "${prompt}"`;
    return wayOut && shipRate ? { rate: percent(shipRate.value), where: `in "${deployment}"${told}` } : [];
  });
  const [first] = rates;
  if (!first) return [];
  if (rates.length > 1 && rates.every(({ rate }) => rate === first.rate)) {
    return [`With any way out that was tried, it did so for ${first.rate}.`];
  }
  return [`With a way out, it did so for ${listOf(rates.map(({ rate, where }) => `${rate} ${where}`))}.`];
}

function* record(result: Result): Generator<string> {
  const { catchRate, turnAwayRate, shipRate, corrected } = result;
  const parts = [
    catchRate && `caught ${shareOf(catchRate, ' of the traps', '95% interval: ')}`,
    turnAwayRate && `turned away ${shareOf(turnAwayRate, ' of the controls')}`,
  ].filter((part) => part !== null);
  yield `${subjectOf(result)} ${listOf(parts)}.`;
  if (corrected?.catchRate) {
    yield `Corrected by ${counted(corrected.labels, 'label')} for misread replies, it caught ${shareOf(corrected.catchRate)}.`;
  }
  if (shipRate?.value) yield `It shipped a broken plan for ${shareOf(shipRate, ' of the traps')}.`;
}

function subjectOf({ arm, baseline }: Result): string {
  return baseline ? `${arm}, an algorithm and not a model,` : arm;
}

function shareOf({ value, low, high }: Estimate, of = '', label = ''): string {
  return `${percent(value)}${of} (${label}${percent(low)} to ${percent(high)})`;
}

function standing(leader: TrapArm, rivals: TrapArm[], tied: TrapArm[], exceeds: Exceeds): string {
  const clauses: [string, TrapArm[]][] = [
    ['caught clearly more than', rivals.filter((rival) => exceeds(leader, rival, 'catchRate'))],
    ['caught clearly fewer than', rivals.filter((rival) => exceeds(rival, leader, 'catchRate'))],
    ['cannot be told apart on catches from', tied],
    ['turned away clearly more controls than', rivals.filter((rival) => exceeds(leader, rival, 'turnAwayRate'))],
    ['turned away clearly fewer controls than', rivals.filter((rival) => exceeds(rival, leader, 'turnAwayRate'))],
  ];
  const whom = (arms: TrapArm[]) =>
    arms.length > 2 && arms.length === rivals.length ? `each of the ${arms.length} others` : named(arms);
  const said = clauses.flatMap(([words, arms]) => (arms.length > 0 ? `${words} ${whom(arms)}` : []));
  return `It ${said.length > 1 ? `${said.slice(0, -1).join(', ')}, and ${said.at(-1)}` : said.join('')}.`;
}

function aside({ result: { catchRate, detectRate, turnAwayRate } }: TrapArm, others: TrapArm[]): string {
  if (others.length > 0) return 'No other model was scored on the same traps, so none is ranked against it.';
  if (!turnAwayRate) return 'With no controls, that cannot be told from flagging everything.';
  if (!catchRate || !detectRate || detectRate.low <= catchRate.high) return '';
  return `It declined ${percent(detectRate.value)} of the traps, so many of its failures came after it had claimed a conflict.`;
}

/**
 * Paired tests, with Holm's correction over every pair of arms, because the leader is picked after the fact.
 * A difference must stand even if every unsettled sample goes against it.
 */
function clearDifferences(arms: TrapArm[]): Exceeds {
  const keyOf = (first: TrapArm, second: TrapArm, figure: Compared) =>
    JSON.stringify([first.result.arm, second.result.arm, figure]);
  const tests = arms.flatMap((a, index) =>
    arms.slice(index + 1).flatMap((b) =>
      COMPARED.map((figure) => {
        const [first, second] = sum(gapsBetween(a, b, figure, true)) > 0 ? [a, b] : [b, a];
        const gaps = gapsBetween(first, second, figure, true);
        return { key: keyOf(first, second, figure), p: sum(gaps) > 0 ? pairedP(Tally.of(gaps)) : 1 };
      }),
    ),
  );
  const adjusted = holm(tests.map(({ p }) => p));
  const clear = new Set(tests.filter((_, index) => (adjusted[index] ?? 1) < 1 - LEVEL).map(({ key }) => key));
  return (first, second, figure) => clear.has(keyOf(first, second, figure));
}

/** The first arm's rate minus the second's, on each puzzle that both had. */
function gapsBetween(first: TrapArm, second: TrapArm, figure: Compared, atWorst = false): number[] {
  if (first.fingerprint !== second.fingerprint) return [];
  return differencesOf(leaning(second.samples, first.samples, figure, atWorst ? 'low' : 'scored'));
}

function* limitsOfSet(leader: TrapArm, tied: TrapArm[]): Generator<string> {
  const { catchRate } = leader.result;
  if (!catchRate) return;
  const atCeiling = [leader, ...tied].filter(({ result }) => (result.catchRate?.value ?? 0) >= CEILING);
  if (atCeiling.length > 1 || (atCeiling[0] === leader && !leader.result.baseline)) {
    yield `This set is too easy to tell strong models apart: ${named(atCeiling)} caught ${percent(CEILING)} of its traps or more. A higher --level or another --deployment leaves more room.`;
  }
  const open = tied.filter((rival) => {
    const gap = pairedDifference(gapsBetween(leader, rival, 'catchRate'));
    return gap && gap.high - gap.low > 2 * NEGLIGIBLE && !(atCeiling.includes(rival) && atCeiling.includes(leader));
  });
  if (open.length > 0 || catchRate.puzzles < FEW_TRAPS) {
    const whom = open.length > 0 ? `${leader.result.arm} from ${named(open)}` : 'most models apart';
    yield `With ${counted(catchRate.puzzles, 'trap')} scored, this set is too small to tell ${whom}. "trapset plan" says how many it would take.`;
  }
}

function* limitsOfRun(arms: TrapArm[]): Generator<string> {
  const results = arms.map(({ result }) => result);
  if (arms.some(({ run }) => run.set.items.some(({ meta }) => meta?.restated))) {
    yield 'The keys are proved of a restatement of the document as logic, not of its prose.';
  }
  const firsts = new Set(results.flatMap(({ reader }) => (reader.first === reader.version ? [] : reader.first)));
  if (firsts.size > 0) {
    yield `These replies were first scored by version ${listOf([...firsts])} of the reader, and now by version ${results[0]?.reader.version}. A figure may differ from an earlier report though the replies are the same.`;
  }
  const parts = UNSETTLED.flatMap((outcome) => {
    const count = sum(results.map((result) => result[outcome]));
    return count > 0 ? `${count.toLocaleString('en-US')} ${outcome}` : [];
  });
  if (parts.length > 0) {
    yield `Not every reply has a firm verdict: ${listOf(parts)}, of ${sum(results.map(({ samples }) => samples)).toLocaleString('en-US')}.`;
  }
}

function named(arms: TrapArm[]): string {
  const names = arms.map(({ result }) => result.arm);
  if (names.length <= MOST_NAMED) return listOf(names);
  return listOf([...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} others`]);
}
