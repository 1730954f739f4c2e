import { range } from '../dist/src/core/lists.js';
import { Random } from '../dist/src/core/random.js';
import { correctedRate } from '../dist/src/core/stats/correction.js';
import { estimateRate } from '../dist/src/core/stats/interval.js';

const TRIALS = 1000;
const RATES = [0.01, 0.1, 0.5, 0.9, 0.99];
/** The chance that a pass is read as a failure, and a failure as a pass. */
const READERS = { exact: [0, 0], good: [0.02, 0.005], harsh: [0.2, 0], lenient: [0, 0.2], broken: [0.6, 0.3] };
const SIZES = [
  { puzzles: 30, runs: 1, labels: 15 },
  { puzzles: 50, runs: 3, labels: 30 },
  { puzzles: 50, runs: 5, labels: 200 },
  { puzzles: 300, runs: 3, labels: 100 },
];

/** Half of the puzzles have one result and one misreading for all their runs. A fifth of the later runs are missing. */
function simulate({ puzzles, runs, labels }, rate, [harsh, lenient], random) {
  const draw = () => {
    const truth = random.chance(rate);
    return { truth, read: truth !== random.chance(truth ? harsh : lenient) };
  };
  const drawn = range(1, puzzles).map(() => {
    const shared = random.chance(0.5) && draw();
    return range(1, runs).flatMap((run) => (run > 1 && random.chance(0.2) ? [] : { ...(shared || draw()) }));
  });
  for (const sample of random.shuffle(drawn.flat()).slice(0, labels)) sample.label = sample.truth;
  return drawn;
}

export default async function correction() {
  const random = new Random('correction');
  for (const [name, reader] of Object.entries(READERS)) {
    const cells = SIZES.flatMap((size) =>
      RATES.map((rate) => {
        const trials = range(1, TRIALS).map(() => simulate(size, rate, reader, random));
        const coverage = (estimate) => trials.map(estimate).filter(({ low, high }) => low <= rate && rate <= high);
        const asRead = (drawn) =>
          estimateRate(drawn.map((runs) => runs.filter(({ read }) => read).length / runs.length));
        return [(drawn) => correctedRate(drawn), asRead].map((estimate) => (100 * coverage(estimate).length) / TRIALS);
      }),
    );
    const [corrected, plain] = [0, 1].map((side) => cells.map((cell) => cell[side]));
    const spread = (shares) => `${Math.min(...shares).toFixed(1)}% to ${Math.max(...shares).toFixed(1)}%`;
    console.log(`correction: ${name} reader, coverage ${spread(corrected)} corrected and ${spread(plain)} as read`);
  }
}
