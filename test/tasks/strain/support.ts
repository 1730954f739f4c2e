import { Random } from '../../../src/core/random.js';
import { armOf } from '../../../src/models/arm.js';
import { messagesOf } from '../../../src/runs/pending.js';
import { casesOf } from '../../../src/tasks/strain/cases.js';

export const caseAs = (question, variant = { probe: 'reference' }) =>
  casesOf(question, (stream) => new Random(stream))(variant);

/** A run in memory. `respond(messages, asked)` gives a reply or its text, or nothing for a failed call. */
export function runOf(set, cases, respond, name = 'scripted') {
  const arm = armOf(`scripted:${name}`);
  const calls = [];
  for (const asked of cases) {
    const replies = [];
    while (replies.length < asked.turns.length) {
      const slot = { arm: arm.name, case: asked.id, repeat: 1, turn: replies.length + 1 };
      const given = respond(messagesOf({ arm, asked, replies }), asked);
      const reply = typeof given === 'string' ? { text: given } : given;
      calls.push(reply ? { kind: 'reply', ...slot, reply } : { kind: 'failure', ...slot, error: 'HTTP 500' });
      if (!reply) break;
      replies.push(reply.text);
    }
  }
  const planned = cases.map((asked) => ({ ...asked, runs: new Map([[arm.name, 1]]) }));
  return { set, arms: [arm], cases: planned, calls: () => calls };
}
