import { InputError, messageOf } from '../../core/errors.js';
import { at } from '../../core/lists.js';
import { checkShape } from '../../io/shape.js';
import { storedReply } from '../../models/answer.js';
import { jsonIn } from '../../models/json.js';
import type { Message, Reply } from '../../models/model.js';
import { type Flaw, gameOf } from './game.js';
import { type Attempt, questionFor } from './question.js';
import { checkVariables, partsSchema, type Restatement } from './restatement.js';
import { tidied } from './tidy.js';

type Ask = (messages: Message[]) => Promise<Reply>;

export interface Restated {
  /** Has no flaws: what had one is among its `notRestated`. */
  restatement?: Restatement;
  /** Why a call gave nothing. A failed repair leaves the first answer standing beside it. */
  failure?: string;
}

const answerSchema = partsSchema.superRefine(checkVariables);

/** Asks once, and once more if the answer has mistakes. */
export async function restate(prompt: string, ask: Ask): Promise<Restated> {
  const first = await attempt(prompt, ask);
  if ('failure' in first) return first;
  if (first.mistakes.length === 0) return { restatement: first.restatement };
  const second = await attempt(prompt, ask, first);
  if ('failure' in second) return { ...second, restatement: first.restatement };
  const sound = ({ restatement }: Restated) => restatement?.rules.length ?? -1;
  const { restatement } = sound(first) > sound(second) ? first : second;
  if (restatement) return { restatement };
  return { failure: `the model's answer could not be used, even after a repair.\n${second.mistakes.join('\n')}` };
}

type Outcome = { failure: string } | (Attempt & { restatement?: Restatement });

async function attempt(prompt: string, ask: Ask, earlier?: Attempt): Promise<Outcome> {
  let reply: Reply;
  try {
    reply = storedReply(await ask(questionFor(prompt, earlier))).reply;
  } catch (error) {
    return { failure: `the call failed: ${messageOf(error)}` };
  }
  if (reply.finish === 'length') return { failure: "a token limit cut the model's answer off. Raise --max-tokens." };
  if (reply.finish === 'refusal') return { failure: 'the model refused to answer.' };
  if (reply.text.trim() === '') return { failure: "the model's answer was empty." };
  // A server that dropped part of the prompt gave an answer about some other text.
  if (reply.caution) return { failure: `the reply ${reply.caution}` };
  return { answer: reply.text, ...read(reply.text, prompt) };
}

function read(answer: string, prompt: string): { restatement?: Restatement; mistakes: string[] } {
  const value = tidied(jsonIn(answer), prompt);
  if (value === undefined) return { mistakes: ['The answer is not one JSON object.'] };
  try {
    const given = { ...checkShape({ value, placeOf: () => ({ file: 'The answer' }) }, answerSchema), prompt };
    const { flaws } = gameOf(given);
    const mistakes = flaws.map(({ path: [list, index], message }) => `${list} #${index + 1}: ${message}`);
    if (given.rules.length + given.notRestated.length === 0) mistakes.push('The answer quotes nothing.');
    return { restatement: withoutFlaws(given, flaws), mistakes };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { mistakes: [error.message] };
  }
}

/** The logic stays with each, for the user to mend. */
function withoutFlaws(given: Restatement, flaws: Flaw[]): Restatement {
  const soundIn = (list: Flaw['path'][0]) => (_: unknown, index: number) =>
    !flaws.some(({ path }) => path[0] === list && path[1] === index);
  const setAside = flaws.map(({ path: [list, index], message }) => {
    if (list === 'rules') return { ...at(given.rules, index), reason: message };
    const { text, logic } = at(given.facts, index);
    return { quote: text, logic, reason: `it was given as a fact, and is not assumed: ${message}` };
  });
  return {
    ...given,
    facts: given.facts.filter(soundIn('facts')),
    rules: given.rules.filter(soundIn('rules')),
    notRestated: [...given.notRestated, ...setAside],
  };
}
