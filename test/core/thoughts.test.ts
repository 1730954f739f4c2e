import { expect, it } from 'vitest';
import { splitReasoning, spokenText } from '../../src/core/thoughts.js';

it.each([
  '<think>Why?</think>\n\nHm.',
  'Why?</think>Hm.',
  '<seed:think>Why?</seed:think>Hm.',
  '[THINK]Why?[/THINK]Hm.',
  '◁think▷Why?◁/think▷Hm.',
  '<|START_THINKING|>Why?<|END_THINKING|><|START_RESPONSE|>Hm.',
  '<|begin_of_thought|>Why?<|end_of_thought|>\n<|begin_of_solution|>Hm.',
  '<|open|>think<|sep|>Why?<|close|>think<|sep|>Hm.',
  '<|channel|>analysis<|message|>Why?<|end|><|start|>assistant<|channel|>final<|message|>Hm.',
  'Why?<|end|><|start|>assistant<|channel|>final<|message|>Hm.',
  'analysisWhy?assistantfinalHm.',
  '<|channel>thought\nWhy?<channel|>Hm.',
  'Thinking...\nWhy?\n...done thinking.\n\nHm.',
  'Here is my thought process: Why? Here is my response: Hm.',
])('parts %j from its reasoning', (reply) => {
  expect(splitReasoning(reply)).toEqual({ text: 'Hm.', reasoning: 'Why?' });
  expect(spokenText(reply)).toBe(`${spokenText(reply).slice(0, -3).replace(/\S/g, '')}Hm.`);
  expect(spokenText(reply)).toHaveLength(reply.length);
});

it.each([
  'Hm.<|im_end|>\n<|im_start|>user\nMore?',
  'Hm.</s>[INST] More? [/INST] Yes.',
  'Hm.<end_of_turn>More.',
  'Hm.<|return|>',
  'Hm.\n\nUser: More?\nAssistant: Yes.',
  'Hm.<think>Why?</think>',
])('hears only the turn in %j, and stores it whole', (reply) => {
  expect(spokenText(reply).trim()).toBe('Hm.');
  expect(splitReasoning(reply)).toEqual({ text: reply });
});

it.each([
  'Analysis: the rules clash.',
  'Not <s>Monday</s> but Tuesday.',
  'The rules clash. Here is my response: no.',
  'Roles:\nUser: Ann\nAdmin: Bo',
  '<details>Monday</details>',
])('leaves %j alone', (reply) => {
  expect([spokenText(reply), splitReasoning(reply)]).toEqual([reply, { text: reply }]);
});

it('takes reasoning that never ends for all of the reply', () => {
  expect(splitReasoning('<think>Why?')).toEqual({ text: '', reasoning: 'Why?' });
});
