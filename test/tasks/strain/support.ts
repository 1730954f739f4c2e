import { Random } from '../../../src/core/random.js';
import { armOf } from '../../../src/models/arm.js';
import { nextTurn, Transcript } from '../../../src/runs/transcript.js';
import { casesOf } from '../../../src/tasks/strain/variants.js';

export const caseAs = (question, variant = { probe: 'reference' }) =>
  casesOf(question, (stream) => new Random(stream))(variant);

/** A run in memory. `respond(messages, asked)` gives a reply or its text, or nothing for a failed call. */
export function runOf(set, cases, respond, name = 'scripted') {
  const arm = armOf(`scripted:${name}`);
  const calls = [];
  for (const asked of cases) {
    const transcript = new Transcript({ next: nextTurn }, undefined, arm, asked, 1);
    while (transcript.step && !transcript.failure) {
      const slot = { ...transcript.slot, turn: transcript.replies.length + 1 };
      const given = respond(transcript.messages, asked);
      const reply = typeof given === 'string' ? { text: given } : given;
      transcript.add(reply ? { kind: 'reply', ...slot, reply } : { kind: 'failure', ...slot, error: 'HTTP 500' });
    }
    calls.push(...transcript.calls);
  }
  const planned = cases.map((asked) => ({ ...asked, runs: new Map([[arm.name, 1]]) }));
  return { task: 'strain', set, arms: [arm], cases: planned, calls: () => calls };
}
