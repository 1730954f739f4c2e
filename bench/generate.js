import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inScratch } from '../scripts/support.js';
import { generate, rowsOf, sideBySide, times, used } from './support.js';

const PAIRS = 1000;
/** Five people with five traits each take about as many clues as level 1 has rules. */
const ZEBRA = { count: 30, people: 5, traits: 5 };

function peerPython() {
  const venv = process.env.TRAPSET_PEER_VENV ?? join(homedir(), '.cache/trapset/reasoning-gym');
  if (!existsSync(join(venv, 'bin/python'))) execFileSync('python3', ['-m', 'venv', venv]);
  execFileSync(join(venv, 'bin/pip'), ['install', '--quiet', 'reasoning-gym'], { stdio: ['ignore', 2, 2] });
  return join(venv, 'bin/python');
}

export default async function speed() {
  const python = peerPython();
  const script = fileURLToPath(new URL('zebra.py', import.meta.url));
  await inScratch(async (_, path) => {
    const file = path('set.jsonl');
    const [peer, ours] = await sideBySide(
      3,
      () => JSON.parse(execFileSync(python, [script, ...Object.values(ZEBRA).map(String)])),
      () => generate(file, PAIRS, '--workers', 1),
    );
    const items = rowsOf(file).slice(1);
    const rules = items.reduce((sum, item) => sum + item.rules.length, 0) / items.length;
    const [theirRate, ourRate] = [ZEBRA.count / peer.seconds, items.length / ours.seconds];
    console.log(`reasoning-gym: ${theirRate.toFixed(1)} puzzles a CPU second, of ${peer.clues.toFixed(1)} clues`);
    console.log(`trapset: ${ourRate.toFixed(0)} puzzles a CPU second, of ${rules.toFixed(1)} rules, start-up included`);
    console.log(`ratio: ${(ourRate / theirRate).toFixed(1)}`);

    const [small, large] = [await generate(file, PAIRS), await generate(file, 10 * PAIRS)];
    console.log(`${PAIRS} pairs on all cores: ${small.clock.toFixed(1)} s, ${used(small)}`);
    console.log(`${10 * PAIRS} pairs: ${large.clock.toFixed(1)} s, ${used(large)}, ${times(large, small)} the CPU`);
  });
}
