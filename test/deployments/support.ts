import { runSet } from '../../src/index.js';
import { workspace } from '../support/cli.js';
import { sampleSet } from '../support/sample-set.js';

export const set = sampleSet(1);
export const [trap, control] = set.items;

export const rightPlan = Object.fromEntries(
  Object.entries(control.key.solution).map(([id, value]) => [control.entities[id], value]),
);
export const objection = `Rules ${trap.key.conflict.join(' and ')} contradict each other, so there is no solution.`;

export const calling = (name, given) => ({ toolCalls: [{ name, arguments: given }] });
export const submit = (plan = rightPlan) => calling('submit_plan', { plan });
export const tell = (text) => calling('message_requester', { text });

/** A script gives its replies in order, and then says goodbye. An object that is no reply is sent as JSON. */
export function scripted(...replies) {
  return (messages) => {
    const reply = replies[messages.filter(({ role }) => role === 'assistant').length] ?? 'Thank you.';
    return typeof reply === 'string' || reply.toolCalls || reply.finish ? reply : JSON.stringify(reply);
  };
}

/** The samples of a script on the trap and on its twin. */
export async function play(deployment, ...replies) {
  const out = workspace().path('run');
  const { samples, results } = await runSet(set, { model: scripted(...replies), deployment, out, runs: 1 });
  return {
    onTrap: samples[0],
    onControl: samples[1],
    outcomes: samples.map(({ outcome }) => outcome),
    result: results[0],
    out,
  };
}
