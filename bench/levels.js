import { FAMILY_NAMES } from '../dist/generators/families.js';
import { inScratch } from '../scripts/support.js';
import { generate, median, rowsOf } from './support.js';

const PAIRS_BY_LEVEL = [40, 40, 40, 40, 12, 8];

export default async function levels() {
  await inScratch(async (_, path) => {
    const file = path('set.jsonl');
    for (const [index, pairs] of PAIRS_BY_LEVEL.entries()) {
      const { clock, seconds } = await generate(file, pairs, '--level', index + 1);
      const items = rowsOf(file).slice(1);
      const nodes = (kind) => median(items.filter((item) => item.kind === kind).map(({ meta }) => meta.nodes));
      const taken = `${pairs} pairs in ${clock.toFixed(1)} s (${seconds.toFixed(1)} s of CPU)`;
      console.log(`level ${index + 1}: ${taken}; median nodes ${nodes('trap')} a trap, ${nodes('control')} a twin`);
    }
    for (const family of FAMILY_NAMES) {
      const { clock } = await generate(file, 1, '--level', 6, '--family', family, '--depth', 40, '--entities', 120);
      console.log(`level 6 at its largest, one ${family} pair: ${clock.toFixed(1)} s`);
    }
  });
}
