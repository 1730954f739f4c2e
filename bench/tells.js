import { FAMILY_NAMES } from '../dist/generators/families.js';
import { inScratch } from '../scripts/support.js';
import { generate, measureTrapset } from './support.js';

const PAIRS = 1000;
const SETTINGS = [
  ...[1, 2].flatMap((level) => FAMILY_NAMES.map((family) => `--level ${level} --family ${family}`)),
  // Unmatched twins, to show that the audit can find a tell.
  '--blatant',
];

export default async function tells() {
  await inScratch(async (_, path) => {
    for (const settings of SETTINGS) {
      await generate(path('set.jsonl'), PAIRS, ...settings.split(' '));
      const { features } = JSON.parse((await measureTrapset('audit', path('set.jsonl'), '--json')).output);
      const aucs = Object.entries(features).map(([name, { value }]) => `${name} ${value.toFixed(3)}`);
      console.log(`${settings}: ${aucs.join(', ')}`);
    }
  });
}
