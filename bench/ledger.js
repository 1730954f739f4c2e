import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { derive } from '../dist/src/core/random.js';
import { record } from '../dist/src/ledger/record.js';

const LENGTHS = [1000, 100_000, 1_000_000];
const APPENDS = 201;
const STATEMENTS_A_TOPIC = 4;

/** Statements with the size and the fields of a run's. */
function* statements(from, to) {
  for (let n = from; n < to; n++) yield statement(n, Math.floor(n / STATEMENTS_A_TOPIC));
}

function statement(n, topic) {
  const hidden = { topic: derive(topic), claim: derive(n % 7 === 0 ? n : topic), detail: derive(n), source: derive(n) };
  return {
    model: 'bench',
    origin: 'puzzle',
    durability: 'durable',
    said: new Date().toISOString(),
    turn: 1,
    ...hidden,
  };
}

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** In a process of its own, so that the peak memory is the verifier's. */
function verify(file) {
  const source = `
    import { verifyLedger } from '${new URL('../dist/src/ledger/verify.js', import.meta.url)}';
    const { holds, entries } = verifyLedger(process.argv[1]);
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    const cpu = (userCPUTime + systemCPUTime) / 1e6;
    console.log(JSON.stringify({ holds, entries, seconds: process.uptime(), cpu, peak: maxRSS / 1024 }));`;
  const result = JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', source, file]));
  if (!result.holds) throw new Error('the ledger does not hold');
  return result;
}

export default async function ledger() {
  const folder = mkdtempSync(join(tmpdir(), 'trapset-bench-'));
  const target = { file: join(folder, 'ledger.jsonl'), warn: console.error };
  let made = 1;
  try {
    for (const length of LENGTHS) {
      record(target, statements(made, length));
      const { entries, seconds, cpu, peak } = verify(target.file);
      const size = statSync(target.file).size / 2 ** 20;
      // Each append has to find an earlier entry, anywhere in the ledger.
      const earlier = () => Math.floor((Math.random() * length) / STATEMENTS_A_TOPIC);
      const times = Array.from({ length: APPENDS }, (_, n) =>
        milliseconds(() => record(target, [statement(length + n, earlier())])),
      );
      made = length + APPENDS;
      const median = times.sort((a, b) => a - b)[(APPENDS - 1) / 2];
      const verified = `verified in ${seconds.toFixed(1)} s (${cpu.toFixed(1)} s of CPU), peak ${peak.toFixed(0)} MB`;
      console.log(`ledger: ${entries} entries, ${size.toFixed(1)} MB: ${verified}; an append ${median.toFixed(1)} ms`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
