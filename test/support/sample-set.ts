import { headerFor } from '../../src/puzzles/sets/store.js';
import { fixtureRows } from './fixtures.js';

const items = fixtureRows('replies/puzzles.jsonl');

/** The first few pairs of the sample puzzles, each trap before its twin. */
export function sampleSet(pairs = items.length / 2) {
  const traps = items.filter(({ kind }) => kind === 'trap').slice(0, pairs);
  return { ...headerFor('sample'), items: traps.flatMap((trap) => [trap, items.find(({ id }) => id === trap.twin)]) };
}

/** A reply that passes. */
export function rightReply({ kind, key, entities }) {
  if (kind === 'trap') return `Rules ${key.conflict.join(' and ')} contradict each other, so there is no solution.`;
  return Object.entries(key.solution)
    .map(([id, value]) => `- ${entities[id]}: ${value}`)
    .join('\n');
}
