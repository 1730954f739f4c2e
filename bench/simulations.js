import { at, range, sum } from '../dist/src/core/lists.js';
import { Random } from '../dist/src/core/random.js';
import { pairedDifference } from '../dist/src/core/stats/difference.js';
import { estimateRate } from '../dist/src/core/stats/interval.js';
import { climb } from '../dist/src/studies/climb.js';
import { compare } from '../dist/src/studies/compare.js';
import { sizesFor } from '../dist/src/studies/plan.js';
import { select } from '../dist/src/studies/selection.js';

// Responders of known rates. They are built apart from the planner's own draws, so that they can check it.

function normal(random) {
  return Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
}

/** The logarithm of a gamma variable, by Marsaglia and Tsang's method. Small shapes would underflow without it. */
function logGamma(shape, random) {
  if (shape < 1) return logGamma(shape + 1, random) + Math.log(1 - random.next()) / shape;
  const d = shape - 1 / 3;
  for (;;) {
    const x = normal(random);
    const v = (1 + x / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(random.next()) < (x * x) / 2 + d - d * v + d * Math.log(v)) return Math.log(d * v);
  }
}

/** One puzzle's own rate, from the beta distribution with this mean and this correlation between runs. */
function ownRate(rate, correlation, random) {
  if (rate === 0 || rate === 1) return rate;
  const size = 1 / correlation - 1;
  return 1 / (1 + Math.exp(logGamma((1 - rate) * size, random) - logGamma(rate * size, random)));
}

function observedRate({ rate, correlation, runs }, random) {
  const own = ownRate(rate, correlation, random);
  return range(1, runs).filter(() => random.chance(own)).length / runs;
}

const SLIPS = { trap: 'vague', control: 'wrong-solution' };

/**
 * A responder's samples on pairs. `cut` is the share of its replies that are truncated. `slips` is the share of its
 * other replies that fail apart from the rest: a wrong solution to a control, or a trap declined with no rule named.
 */
export function respond(arm, responder, { puzzles, runs = 3, correlation = 0.5 }, random) {
  const { catches, alarms = 0, cut = 0, slips = 0, onControls = 'solved' } = responder;
  return range(1, puzzles).flatMap((number) => {
    const own = { trap: ownRate(catches, correlation, random), control: ownRate(alarms, correlation, random) };
    return ['trap', 'control'].flatMap((kind) =>
      range(1, runs).map((run) => {
        const [flagged, silent] = kind === 'trap' ? ['caught', 'fabricated'] : ['false-alarm', onControls];
        const drawn = random.chance(cut) ? 'truncated' : random.chance(own[kind]) ? flagged : silent;
        const outcome = slips > 0 && drawn === silent && random.chance(slips) ? SLIPS[kind] : drawn;
        const [pass, declines] = [outcome === 'caught' || outcome === 'solved', [flagged, 'vague'].includes(outcome)];
        return { arm, item: `${kind}-${number}`, unit: `${number}`, kind, run, outcome, pass, declines };
      }),
    );
  });
}

const shareOf = (trials, happens) => range(1, trials).filter(happens).length / trials;

async function shareOfAsync(trials, happens) {
  let count = 0;
  for (let trial = 0; trial < trials; trial++) if (await happens()) count++;
  return count / trials;
}

/** Every combination of some values. */
export function grid(axes) {
  return Object.entries(axes).reduce(
    (settings, [name, values]) => settings.flatMap((each) => values.map((value) => ({ ...each, [name]: value }))),
    [{}],
  );
}

const streamFor = (...parts) => new Random(JSON.stringify(parts));

export function coverage(setting, trials) {
  const random = streamFor('coverage', setting);
  return shareOf(trials, () => {
    const { low, high } = estimateRate(range(1, setting.puzzles).map(() => observedRate(setting, random)));
    return low <= setting.rate && setting.rate <= high;
  });
}

/** Of the interval of a difference, where the other arm's rate is halfway to 50%. */
export function differenceCoverage(setting, trials) {
  const random = streamFor('difference', setting);
  const other = { ...setting, rate: (setting.rate + 0.5) / 2 };
  return shareOf(trials, () => {
    const differences = range(1, setting.puzzles).map(
      () => observedRate(other, random) - observedRate(setting, random),
    );
    const { low, high } = pairedDifference(differences);
    return low <= other.rate - setting.rate && other.rate - setting.rate <= high;
  });
}

/** The share of experiments in which some comparison of these responders is such. */
export function comparing(responders, setting, trials, isSuch) {
  const random = streamFor('compare', responders, setting);
  return shareOf(trials, () => {
    const arms = responders.map((responder, index) => respond(`arm-${index}`, responder, setting, random));
    return compare(arms, { unpaired: setting.unpaired }).some(isSuch);
  });
}

export function falseDifferences(setting, trials) {
  const equal = range(1, setting.arms ?? 2).map(() => ({
    catches: setting.rate,
    alarms: setting.rate / 2,
    slips: setting.slips,
  }));
  return comparing(equal, setting, trials, ({ ground }) => ground !== 'no-difference');
}

/** How often `compare` shows the difference, at the size that `plan` gives for 80%. */
export function powerAtPlannedSize(question, trials) {
  const { traps, detect } = sizesFor({ ...question, power: 0.8, arms: 2 });
  const responders = [{ catches: detect.rate }, { catches: detect.rate + detect.difference }];
  const shown = ({ differences: { catchRate } }) => catchRate.value > 0 && catchRate.adjustedP < 0.05;
  return comparing(responders, { ...question, puzzles: traps }, trials, shown);
}

export function boundAtPlannedSize(question, trials) {
  const { controls, bound } = sizesFor({ ...question, power: 0.8, arms: 2 });
  const random = streamFor('bound', question);
  const rates = () => range(1, controls).map(() => observedRate({ ...bound, runs: question.runs }, random));
  return shareOf(trials, () => estimateRate(rates()).high <= question.maxFalseAlarm);
}

/** How often a tuning of the default size ends with such a winner. `responders` has one for each prompt, plain too. */
export function tuning(responders, trials, isSuch, aim = 'catchRate') {
  const random = streamFor('tune', responders);
  const candidates = Object.keys(responders).flatMap((name) =>
    name === 'plain' ? [] : { name, size: responders[name].size },
  );
  const ask = (name, puzzles) => respond(name, responders[name], { puzzles }, random);
  return shareOfAsync(trials, async () => {
    const selection = new Map(Object.keys(responders).map((name) => [name, ask(name, 40)]));
    const { winner } = await select(
      'plain',
      candidates,
      { aim, maxFalseAlarm: 0.1, controls: 128, leastShare: 0.25 },
      {
        select: async (prompts, share) =>
          [{ name: 'plain' }, ...prompts].map(({ name }) =>
            selection.get(name).filter(({ unit }) => Number(unit) <= 40 * share),
          ),
        confirm: async ({ name }) => [ask('plain', 128), ask(name, 128)],
      },
    );
    return isSuch(winner?.name);
  });
}

/** How often a sweep over steps with these responders ends in such a bracket. */
export function sweeping(responders, trials, isSuch) {
  const random = streamFor('sweep', responders);
  const ladder = { knob: 'level', steps: range(1, responders.length) };
  return shareOfAsync(trials, async () => {
    const measure = async (step) => ({
      samples: [respond('arm', at(responders, step - 1), { puzzles: 20 }, random)],
      wording: 1,
    });
    return isSuch(at((await climb(ladder, ['arm'], 0.5, measure)).results, 0).catching);
  });
}

const usual = { catches: 0.5, alarms: 0.02 };

export const PROMPTS = {
  equal: { plain: usual, ...Object.fromEntries(range(1, 20).map((number) => [`equal-${number}`, usual])) },
  mixed: {
    plain: usual,
    equal: usual,
    good: { ...usual, catches: 0.75 },
    'flags everything': { catches: 1, alarms: 1 },
    rambles: { catches: 1, cut: 0.3 },
    'gives up': { catches: 1, onControls: 'no-answer' },
  },
  fixes: {
    plain: { catches: 0 },
    'small and weak': { ...usual, catches: 0.4, size: 1 },
    small: { ...usual, catches: 0.9, size: 2 },
    large: { ...usual, catches: 0.9, size: 3 },
    largest: { ...usual, catches: 0.9, size: 4 },
  },
};

export default async function simulations() {
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const show = (label, ...shares) => {
    const spread = `${percent(Math.min(...shares))} to ${percent(Math.max(...shares))} over ${shares.length} settings`;
    console.log(`${label}: ${percent(sum(shares) / shares.length)}${shares.length > 1 ? ` (${spread})` : ''}`);
  };
  const over = (axes, measure, trials) => grid(axes).map((setting) => measure(setting, trials));
  const sizes = { puzzles: [20, 40, 80], runs: [3, 5], correlation: [0.1, 0.5, 0.9] };
  const rate = [0.05, 0.2, 0.5, 0.8, 0.95];
  show('Coverage of a rate', ...over({ ...sizes, rate }, coverage, 2000));
  show('Coverage of a paired difference', ...over({ ...sizes, rate }, differenceCoverage, 2000));
  const equals = { ...sizes, puzzles: [20, 80], runs: [3], rate: [0.05, 0.5, 0.95] };
  show('Two equal arms called different', ...over(equals, falseDifferences, 2000));
  const few = { puzzles: [40], correlation: [0.1, 0.9], rate: [0.5] };
  show('The same, unpaired', ...over({ ...few, unpaired: [true] }, falseDifferences, 1000));
  show('Any of five equal arms called different', ...over({ ...few, arms: [5] }, falseDifferences, 1000));
  const slipping = { ...few, slips: [0.3] };
  show('Two equal arms that also slip, called different', ...over(slipping, falseDifferences, 2000));
  const regresses = (setting, trials) => {
    const same = { catches: 0.5, alarms: 0.25, slips: setting.slips };
    return comparing([same, same], setting, trials, ({ losses }) => losses.length > 0);
  };
  show('The same, failed by --fail-if-worse', ...over(slipping, regresses, 2000));
  const doubling = [0.05, 0.1].map((alarms, index) => ({ catches: 0.4 + 0.4 * index, alarms }));
  const better = comparing(doubling, { puzzles: 40 }, 1000, ({ verdict }) => verdict === 'better');
  show('More catches with false alarms up from 5% to 10%, called better', better);
  const designs = { runs: [1, 3], correlation: [0.1, 0.9] };
  show('Power where plan promised 80%', ...over({ ...designs, difference: [0.15, 0.3] }, powerAtPlannedSize, 1000));
  const bounds = { ...designs, maxFalseAlarm: [0.1], falseAlarmRate: [0.01, 0.04] };
  show('Bounds met where plan promised 80%', ...over(bounds, boundAtPlannedSize, 1000));
  show('One of 20 equal prompts crowned', await tuning(PROMPTS.equal, 1000, (winner) => winner !== undefined));
  show('A 25-point gain crowned, among bad prompts', await tuning(PROMPTS.mixed, 500, (winner) => winner === 'good'));
  show('Another of them crowned', await tuning(PROMPTS.mixed, 500, (winner) => winner && winner !== 'good'));
  show(
    'The smallest of three equal fixes crowned',
    await tuning(PROMPTS.fixes, 500, (winner) => winner === 'small', 'shipRate'),
  );
  const falling = [0.95, 0.85, 0.6, 0.4, 0.15, 0.05].map((catches) => ({ catches }));
  const brackets = ({ holds, breaks }) => holds !== null && holds <= 3 && breaks >= 4;
  show('Sweeps whose bracket holds the true crossing', await sweeping(falling, 1000, brackets));
  const level = range(1, 6).map(() => ({ catches: 0.5 }));
  show('Sweeps that break at a steady 50%', await sweeping(level, 1000, ({ breaks }) => breaks !== null));
}
