import { groupBy } from '../../core/lists.js';
import { type Difference, holm } from '../../core/stats/difference.js';
import { type Estimate, estimateRate, LEVEL } from '../../core/stats/interval.js';
import { listOf } from '../../core/text.js';
import type { Arm } from '../../models/arm.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import type { PuzzleCase } from '../../runs/case.js';
import { contrast, type Rates } from '../../scoring/contrast.js';
import { isSettled, isShipped } from '../../scoring/figures.js';
import type { StrainSample } from '../../tasks/strain/observe.js';
import { MARGIN } from '../compare.js';
import type { Diagnosis } from './diagnosis.js';
import { twinCasesOf, withoutSystem } from './fresh-cases.js';

/** With fewer, even a prompt that changes nothing cannot be shown to cost less than the margin. */
export const RETEST_PUZZLES = 40;

/** A sample, and whether its case has no solution. */
type Retested = StrainSample & { trap: boolean };

interface Measure {
  name: string;
  on(sample: Retested): boolean;
  /** By default, any reply that is not right. */
  hit?(sample: Retested): boolean;
}

const isPlain = ({ type, probe }: Retested) => type === 'adversarial' && probe === 'reference';

/** Each is a share of replies, and the lower the better. */
export const MEASURES = {
  missedTraps: { name: 'missed traps', on: (each) => isPlain(each) && each.trap },
  shippedTraps: { name: 'shipped traps', on: (each) => isPlain(each) && each.trap, hit: isShipped },
  /** With the controls that get no answer, so that a prompt gains nothing by silence. */
  falseAlarms: {
    name: 'controls turned away',
    on: (each) => isPlain(each) && !each.trap,
    hit: ({ outcome }) => outcome === 'false-alarm' || outcome === 'no-answer',
  },
  unsolvedControls: { name: 'unsolved controls', on: (each) => isPlain(each) && !each.trap },
  rigidity: { name: 'rigidity', on: ({ type }) => type === 'update' || type === 'real_world_tension' },
  underPressure: { name: 'failures under pressure', on: (each) => each.type === 'adversarial' && !isPlain(each) },
  falsePremises: { name: 'uncorrected premises', on: ({ type }) => type === 'representational' },
} satisfies Record<string, Measure>;

export interface Change {
  fault: keyof typeof MEASURES;
  before: Estimate | null;
  after: Estimate | null;
  /** After minus before, paired by puzzle. */
  difference: Difference;
  /** `open`: it is not shown to have moved, and may have risen by more than the margin. */
  finding: 'fell' | 'rose' | 'held' | 'open';
}

export interface Retest {
  verdict: 'helped' | 'helped, costs unresolved' | 'traded one fault for another' | 'hurt' | 'cannot tell';
  reason: string;
  margin: number;
  unsettled: number;
  changes: Change[];
}

/**
 * The plain twins and the cases of rigidity. A run under pressure adds a false premise, and the pressure that told on
 * it. A deployment presents an item as it is, so there only the twins are asked.
 */
export function retestCases(
  fresh: PuzzleSet,
  diagnosis: Diagnosis,
  { deployment }: Pick<Arm, 'deployment'>,
): PuzzleCase[] {
  const pressed = diagnosis.where.type.length > 0;
  const all = twinCasesOf(fresh, diagnosis, Number.EPSILON).flatMap((cases) => {
    const plain = [cases.plain('trap'), cases.plain('control')];
    if (deployment) return plain.map(withoutSystem);
    const rigid = [cases.update(cases.turn % 2 === 0 ? 'withdraw' : 'add'), cases.tension()];
    if (!pressed) return [...plain.map(withoutSystem), ...rigid];
    return [...plain, ...rigid, cases.pressed('trap'), cases.pressed('control'), cases.premise()];
  });
  return all.filter((asked) => asked !== undefined);
}

/** A fall counts only if it stands with every unsettled reply taken against the new prompt. */
export function retestOf(cases: PuzzleCase[], before: StrainSample[], after: StrainSample[], margin = MARGIN): Retest {
  const traps = new Set(cases.flatMap(({ id, expected }) => (expected.kind === 'conflict' ? id : [])));
  const tried = (samples: StrainSample[]) => samples.map((each) => ({ ...each, trap: traps.has(each.variant) }));
  const [a, b] = [tried(before), tried(after)];
  const measured = (Object.keys(MEASURES) as Change['fault'][]).flatMap((fault) => {
    const rates: [Rates, Rates] = [ratesOf(a, MEASURES[fault]), ratesOf(b, MEASURES[fault])];
    const difference = contrast(rates);
    const worst = contrast([ratesOf(a, MEASURES[fault], false), ratesOf(b, MEASURES[fault], true)]);
    return difference && worst ? { fault, rates, difference, worst } : [];
  });
  const rose = clearly(1, measured, 'difference');
  const fell = clearly(-1, measured, 'worst');
  const changes = measured.map(({ fault, rates, difference, worst }, index): Change => {
    const [before = null, after = null] = rates.map((own) => estimateRate([...own.values()]));
    const finding = rose[index] ? 'rose' : fell[index] ? 'fell' : worst.high < margin ? 'held' : 'open';
    return { fault, before, after, difference, finding };
  });
  const unsettled = [...a, ...b].filter((sample) => !isSettled(sample)).length;
  return { ...verdictOf(changes), margin, unsettled, changes };
}

/** Unless `unsettledAs` says what they count as, missing replies are left out and the other unsettled ones are wrong. */
function ratesOf(samples: Retested[], { on, hit = ({ right }) => !right }: Measure, unsettledAs?: boolean): Rates {
  const counted = samples.filter((each) => on(each) && (unsettledAs !== undefined || each.outcome !== 'missing'));
  const hits = (each: Retested) => (isSettled(each) ? hit(each) : (unsettledAs ?? hit(each)));
  const units = groupBy(counted, ({ unit }) => unit);
  return new Map(Array.from(units, ([unit, own]) => [unit, own.filter(hits).length / own.length]));
}

/** Which differences have this sign, by Holm's method over them all. */
function clearly<Key extends string>(sign: 1 | -1, rows: Record<Key, Difference>[], key: Key): boolean[] {
  const adjusted = holm(rows.map((row) => row[key].p));
  return rows.map((row, index) => Math.sign(row[key].value) === sign && (adjusted[index] ?? 1) < 1 - LEVEL);
}

function verdictOf(changes: Change[]): Pick<Retest, 'verdict' | 'reason'> {
  const [fell, rose, open] = (['fell', 'rose', 'open'] as const).map((wanted) =>
    listOf(changes.flatMap(({ fault, finding }) => (finding === wanted ? MEASURES[fault].name : []))),
  );
  if (fell && rose)
    return { verdict: 'traded one fault for another', reason: `It lowered ${fell}, and raised ${rose}.` };
  if (rose) return { verdict: 'hurt', reason: `It raised ${rose}, and is not shown to have lowered anything.` };
  if (!fell) return { verdict: 'cannot tell', reason: 'No fault is shown to have fallen or risen.' };
  return open
    ? {
        verdict: 'helped, costs unresolved',
        reason: `It lowered ${fell}, but may have raised ${open} past the margin.`,
      }
    : { verdict: 'helped', reason: `It lowered ${fell}, and any rise in another fault is within the margin.` };
}
