import { errorAt, InputError } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { ascending, at, groupBy, sum } from '../core/lists.js';
import {
  type Behaviour,
  correlationOf,
  MOST_PUZZLES,
  POWER,
  type Size,
  sizeToBound,
  sizeToDetect,
} from '../core/stats/power.js';
import { counted } from '../core/text.js';
import { type Block, note, paragraph } from '../output/blocks.js';
import { percent } from '../output/layout.js';
import { points } from '../output/words.js';
import type { Run } from '../runs/run.js';
import { DEFAULTS } from '../runs/runner.js';
import { FIGURES, type Figure, isSettled, ratesOf } from '../scoring/figures.js';
import type { Sample } from '../scoring/sample.js';
import { open } from '../tasks/open.js';
import { scoredArms } from '../tasks/report.js';
import type { ScoredArm } from '../tasks/task.js';
import { TRAPS } from '../tasks/traps/task.js';

/** What is assumed where nothing is known. */
export const USUAL = { difference: 0.15, maxFalseAlarm: 0.1, correlation: 0.5 } as const;

const RUNS_SHOWN = [1, 3, 5];
const SMALL_PILOT = 20;

interface Question {
  difference?: number;
  maxFalseAlarm?: number;
  /** The weaker arm's. By default the two lie either side of 50%, where a difference is hardest to see. */
  catchRate?: number;
  /** The true share of controls that are turned away, by a false alarm or with no answer. */
  falseAlarmRate?: number;
  correlation?: number;
  runs: number;
  power: number;
  /** How many arms `compare` will be given. */
  arms: number;
  /** Samples of one arm, for the rates and the correlation that are not given. */
  pilot?: Sample[];
}

type Assumed = Omit<Behaviour, 'runs'>;

export interface Planned {
  /** Null if not asked for, or if MOST_PUZZLES would not do. */
  traps: number | null;
  controls: number | null;
  runs: number;
  power: number;
  detect?: Assumed & { difference: number };
  bound?: Assumed & { maxFalseAlarm: number };
  sizes: { runs: number; traps?: Size | null; controls?: Size | null }[];
}

export interface PlanOptions extends Partial<Omit<Question, 'pilot'>>, Pick<Hooks, 'onWarning'> {
  /** A stored run, or one arm of it as `RUN:ARM`, for the rates and the correlation that are not given. */
  pilot?: string;
}

/** How many traps detect a difference in catches, and how many controls bound the share turned away. */
export async function plan(options: PlanOptions = {}): Promise<Planned> {
  const { runs = DEFAULTS.runs, power = POWER, arms = 2, pilot } = options;
  return sizesFor({
    ...options,
    runs,
    power,
    arms,
    pilot: pilot === undefined ? pilot : await pilotIn(pilot, options),
  });
}

async function pilotIn(address: string, { onWarning }: Hooks): Promise<Sample[]> {
  const pilot = await open(address);
  if (pilot.task !== TRAPS)
    throw errorAt({ file: address }, `this holds ${pilot.task.title}, and a pilot needs traps.`);
  const arms = scoredArms([pilot], {});
  const { arm, samples } = at(arms, 0) as ScoredArm<Run, Sample>;
  if (arms.length > 1)
    throw new InputError(`${address} has several arms. Choose one, as in --pilot ${address}:${arm.name}`);
  const size = Math.max(ratesOf(samples, 'catchRate').size, ratesOf(samples, 'turnAwayRate').size);
  if (size < SMALL_PILOT)
    onWarning?.(`the pilot has at most ${counted(size, 'puzzle')} of a kind, so the sizes could be far off.`);
  return samples;
}

export function sizesFor(question: Question): Planned {
  const { runs, power, arms } = question;
  const neither = question.difference === undefined && question.maxFalseAlarm === undefined;
  const { difference, maxFalseAlarm } = neither ? USUAL : question;
  const detect = difference === undefined ? undefined : toDetect(difference, question);
  const bound = maxFalseAlarm === undefined ? undefined : toBound(maxFalseAlarm, question);
  const sizes = [...new Set([...RUNS_SHOWN, runs])].sort(ascending).map((each) => ({
    runs: each,
    traps: detect && sizeToDetect({ ...detect, runs: each }, detect.difference, arms * (arms - 1), power),
    controls: bound && sizeToBound({ ...bound, runs: each }, bound.maxFalseAlarm, power),
  }));
  const { traps, controls } = sizes.find((size) => size.runs === runs) ?? {};
  return { traps: traps?.puzzles ?? null, controls: controls?.puzzles ?? null, runs, power, detect, bound, sizes };
}

function toDetect(difference: number, { catchRate, correlation, pilot }: Question): Planned['detect'] {
  if (difference === 0) throw new InputError('no number of puzzles shows a difference of 0. Give one such as 10%.');
  if (catchRate !== undefined && catchRate + difference > 1 + 1e-9) {
    throw new InputError(`a catch rate of ${percent(catchRate)} cannot rise by ${points(difference)}. Lower either.`);
  }
  if (catchRate === undefined && pilot?.[0]?.wayOut === false)
    throw new InputError('the pilot had no way out, so it shows no catch rate. Give another, or add --catch-rate.');
  const seen = measured(pilot, 'catchRate');
  // A pilot with no room above it is taken for the stronger of the two.
  const weaker =
    seen.rate !== undefined && seen.rate + difference > 1 ? Math.max(0, seen.rate - difference) : seen.rate;
  return {
    difference,
    rate: catchRate ?? weaker ?? (1 - difference) / 2,
    correlation: correlation ?? seen.correlation,
  };
}

function toBound(maxFalseAlarm: number, { falseAlarmRate, correlation, pilot }: Question): Planned['bound'] {
  if (maxFalseAlarm === 0) throw new InputError('no number of controls proves a rate of 0. Give a bound such as 5%.');
  const seen = measured(pilot, 'turnAwayRate');
  const rate = falseAlarmRate ?? seen.rate ?? 0;
  if (rate < maxFalseAlarm) return { maxFalseAlarm, rate, correlation: correlation ?? seen.correlation };
  const cause = `a turn-away rate of ${percent(rate)} cannot be shown to lie below ${percent(maxFalseAlarm)}.`;
  throw new InputError(`${cause} Raise --max-false-alarm, or give a lower --false-alarm-rate.`);
}

function measured(pilot: Sample[] | undefined, figure: Figure): { rate?: number; correlation: number } {
  if (!pilot) return { correlation: USUAL.correlation };
  const { on, hit, unread } = FIGURES[figure];
  const answered = pilot.filter(({ kind, outcome }) => kind === on && outcome !== 'missing');
  if (answered.length === 0) throw new InputError(`the pilot has no reply to a ${on}. Give another, or leave it out.`);
  const puzzles = Array.from(groupBy(answered, ({ unit }) => unit).values(), (samples) => ({
    hits: samples.filter((sample) => (isSettled(sample) ? hit(sample) : unread === 'hit')).length,
    runs: samples.length,
  }));
  const rate = sum(puzzles.map(({ hits, runs }) => hits / runs)) / puzzles.length;
  return { rate, correlation: correlationOf(puzzles) ?? USUAL.correlation };
}

export function planBlocks({ traps, controls, runs, power, detect, bound, sizes }: Planned): Block[] {
  const amount = (count: number | null, thing: string) =>
    count === null ? `more than ${counted(MOST_PUZZLES, thing)}` : counted(count, thing);
  const cell = (size: Size | null | undefined) => (size === undefined ? '-' : (size?.puzzles ?? 'too many'));
  const rows = sizes.map((size) => {
    const puzzles = sum([size.traps, size.controls].map((each) => (each === null ? Number.NaN : (each?.puzzles ?? 0))));
    return [size.runs, cell(size.traps), cell(size.controls), puzzles * size.runs || '-'].map(String);
  });
  const each = `with ${counted(runs, 'run')} of each`;
  const agreeing = ({ correlation }: Assumed) => `a correlation of ${correlation.toFixed(2)} between a puzzle's runs`;
  const findings = [
    detect && [
      `To detect a difference of ${points(detect.difference)} in catches, use ${amount(traps, 'trap')}, ${each}.`,
      `This assumes catch rates of ${percent(detect.rate)} and ${percent(detect.rate + detect.difference)}, and ${agreeing(detect)}.`,
    ],
    bound && [
      `To bound false alarms and unanswered controls below ${percent(bound.maxFalseAlarm)}, use ${amount(controls, 'control')}, ${each}.`,
      `This assumes ${bound.rate === 0 ? 'that the model turns none away: if it may, give --false-alarm-rate' : `a true rate of ${percent(bound.rate)}, and ${agreeing(bound)}`}.`,
    ],
  ];
  return [
    ...findings.flatMap((sentences) => (sentences ? paragraph(sentences.join(' ')) : [])),
    { kind: 'table', head: ['Runs', 'Traps', 'Controls', 'Calls a model'], rows },
    note(`Each size succeeded in at least ${percent(power)} of simulated experiments.`),
  ];
}
