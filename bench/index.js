// Runs every benchmark in this folder, or those named: npm run bench -- generate read
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg } from 'node:os';

const BENCHMARKS = ['generate', 'levels', 'tells', 'read', 'run', 'report', 'ledger', 'simulations', 'correction'];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : BENCHMARKS;
const unknown = chosen.find((name) => !BENCHMARKS.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${BENCHMARKS.join(', ')}.`);

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, load ${loadavg()[0]}`);
for (const name of chosen) {
  console.log(`\n# ${name}`);
  // A process each, so that none inherits another's warm code or full heap.
  const program = `await (await import(${JSON.stringify(new URL(`./${name}.js`, import.meta.url))})).default()`;
  execFileSync(process.execPath, ['--input-type=module', '--eval', program], { stdio: 'inherit' });
}
