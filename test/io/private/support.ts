import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { filesUnder } from '../../../src/io/archive.js';
import { writeSet } from '../../../src/puzzles/sets/store.js';
import { workspace } from '../../support/cli.js';
import { sampleSet } from '../../support/sample-set.js';

const has = (program) => !spawnSync(program, ['--version']).error;

/** A test that needs the real age program, and that CI may not skip. */
export const testWithAge = test.skipIf(!process.env.CI && !has('age'));

/** A workspace with a set called "first", and with programs that know nothing of this machine's settings. */
export function withSet(set = sampleSet(2)) {
  const space = workspace();
  const file = space.path('private-sets/first.jsonl');
  writeSet(file, set);
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const exec = (program, args, input?) => execFileSync(program, args, { cwd: space.folder, env, input, stdio: 'pipe' });
  return {
    ...space,
    set,
    file,
    exec,
    run: (line, variables = {}) => space.call(line.split(' '), variables),
    /** What `git add .` would take. */
    visible() {
      exec('git', ['init', '-q']);
      const entries = `${exec('git', ['status', '--porcelain', '-z', '-uall'])}`.split('\0');
      return entries.filter(Boolean).map((entry) => entry.slice(3));
    },
    holding: (text) => filesUnder(space.folder).filter((path) => readFileSync(join(space.folder, path)).includes(text)),
  };
}

/** Writes a secret key to a file, and returns its public key. */
export async function keyPair(write, name = 'key.txt') {
  const { generateIdentity, identityToRecipient } = await import('age-encryption');
  const identity = await generateIdentity();
  write(name, `# made for a test\n${identity}\n`);
  return identityToRecipient(identity);
}
