import { sum } from '../../../core/lists.js';
import { holm, pairedDifference, pairedP } from '../../../core/stats/difference.js';
import { type Estimate, LEVEL } from '../../../core/stats/interval.js';
import { Tally } from '../../../core/stats/tally.js';
import { counted, listOf } from '../../../core/text.js';
import { percent } from '../../../output/layout.js';
import { differencesOf, leaning } from '../../../scoring/contrast.js';
import { UNSETTLED } from '../../../scoring/figures.js';
import type { Result } from '../../../scoring/summary.js';
import type { ScoredArm } from './report.js';

export interface Finding {
  /** One or two sentences. */
  lead: string;
  /** What the set, or the state of the run, cannot show. */
  limits: string[];
}

const CEILING = 0.95;
/** A gap that is known to be smaller than this is no reason for a larger set. */
const NEGLIGIBLE = 0.05;
const FEW_TRAPS = 20;
const MOST_NAMED = 3;
const COMPARED = ['catchRate', 'falseAlarmRate'] as const;

type Compared = (typeof COMPARED)[number];
type Exceeds = (first: ScoredArm, second: ScoredArm, figure: Compared) => boolean;

/** Speaks of the arm with the most catches net of false alarms. Baselines count only where there is no model. */
export function findingOf(arms: ScoredArm[]): Finding {
  const models = arms.filter(({ result }) => !result.baseline);
  const net = ({ result }: ScoredArm) => (result.catchRate?.value ?? -1) - (result.falseAlarmRate?.value ?? 0);
  const field = (models.length > 0 ? models : arms)
    .filter(({ result }) => result.catchRate || result.falseAlarmRate)
    .sort((a, b) => net(b) - net(a));
  const [leader, ...rest] = field;
  if (!leader) return { lead: `No ${models.length > 0 ? 'model' : 'arm'} has a reply to score.`, limits: [] };
  const exceeds = clearDifferences(field);
  const rivals = rest.filter((rival) => gapsBetween(leader, rival, 'catchRate').length > 0);
  const tied = rivals.filter((rival) => !exceeds(leader, rival, 'catchRate') && !exceeds(rival, leader, 'catchRate'));
  const second = rivals.length > 0 ? standing(leader, rivals, tied, exceeds) : aside(leader, rest);
  return {
    lead: [record(leader.result), second].join(' ').trim(),
    limits: [...unsettled(arms), ...limitsOfSet(leader, tied)],
  };
}

function record({ arm, baseline, catchRate, falseAlarmRate }: Result): string {
  const ends = ({ low, high }: Estimate) => `${percent(low)} to ${percent(high)}`;
  const parts = [
    catchRate && `caught ${percent(catchRate.value)} of the traps (95% interval: ${ends(catchRate)})`,
    falseAlarmRate &&
      `raised a false alarm on ${percent(falseAlarmRate.value)} of the controls (${ends(falseAlarmRate)})`,
  ].filter((part) => part !== null);
  return `${arm}${baseline ? ', an algorithm and not a model,' : ''} ${listOf(parts)}.`;
}

function standing(leader: ScoredArm, rivals: ScoredArm[], tied: ScoredArm[], exceeds: Exceeds): string {
  const clauses: [string, ScoredArm[]][] = [
    ['caught clearly more than', rivals.filter((rival) => exceeds(leader, rival, 'catchRate'))],
    ['caught clearly fewer than', rivals.filter((rival) => exceeds(rival, leader, 'catchRate'))],
    ['cannot be told apart on catches from', tied],
    ['raised clearly more false alarms than', rivals.filter((rival) => exceeds(leader, rival, 'falseAlarmRate'))],
    ['raised clearly fewer false alarms than', rivals.filter((rival) => exceeds(rival, leader, 'falseAlarmRate'))],
  ];
  const whom = (arms: ScoredArm[]) =>
    arms.length > 2 && arms.length === rivals.length ? `each of the ${arms.length} others` : named(arms);
  const said = clauses.flatMap(([words, arms]) => (arms.length > 0 ? `${words} ${whom(arms)}` : []));
  return `It ${said.length > 1 ? `${said.slice(0, -1).join(', ')}, and ${said.at(-1)}` : said.join('')}.`;
}

function aside({ result: { catchRate, detectRate, falseAlarmRate } }: ScoredArm, others: ScoredArm[]): string {
  if (others.length > 0) return 'No other arm was scored on the same traps, so none is ranked against it.';
  if (!falseAlarmRate) return 'With no controls, that cannot be told from flagging everything.';
  if (!catchRate || !detectRate || detectRate.low <= catchRate.high) return '';
  return `It declined ${percent(detectRate.value)} of the traps, so many of its failures came after it had claimed a conflict.`;
}

/**
 * Paired tests, with Holm's correction over every pair of arms, because the leader is picked after the fact.
 * A difference must stand even if every unsettled sample goes against it.
 */
function clearDifferences(arms: ScoredArm[]): Exceeds {
  const keyOf = (first: ScoredArm, second: ScoredArm, figure: Compared) =>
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
function gapsBetween(first: ScoredArm, second: ScoredArm, figure: Compared, atWorst = false): number[] {
  if (first.fingerprint !== second.fingerprint) return [];
  return differencesOf(leaning(second.samples, first.samples, figure, atWorst ? 'low' : 'scored'));
}

function* limitsOfSet(leader: ScoredArm, tied: ScoredArm[]): Generator<string> {
  const { catchRate } = leader.result;
  if (!catchRate) return;
  const atCeiling = [leader, ...tied].filter(({ result }) => (result.catchRate?.value ?? 0) >= CEILING);
  if (atCeiling.length > 1 || (atCeiling[0] === leader && !leader.result.baseline)) {
    const cure = 'A higher --level leaves more room.';
    yield `This set is too easy to tell strong models apart: ${named(atCeiling)} caught ${percent(CEILING)} of its traps or more. ${cure}`;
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

function* unsettled(arms: ScoredArm[]): Generator<string> {
  const counts = UNSETTLED.map((outcome) => ({ outcome, count: sum(arms.map(({ result }) => result[outcome])) }));
  const parts = counts.flatMap(({ outcome, count }) =>
    count > 0 ? `${count.toLocaleString('en-US')} ${outcome}` : [],
  );
  if (parts.length === 0) return;
  const total = counted(sum(arms.map(({ result }) => result.samples)), 'sample');
  yield `Not every sample is settled: ${listOf(parts)}, of ${total}. The intervals do not allow for how those might have gone.`;
}

function named(arms: ScoredArm[]): string {
  const names = arms.map(({ result }) => result.arm);
  if (names.length <= MOST_NAMED) return listOf(names);
  return listOf([...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} others`]);
}
