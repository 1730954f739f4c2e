import { readFileSync } from 'node:fs';
import { packaged } from '../../src/core/package.js';

export const fixture = (name) => packaged('test/fixtures', name);

export const jsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const fixtureRows = (name) => jsonLines(readFileSync(fixture(name), 'utf8'));
