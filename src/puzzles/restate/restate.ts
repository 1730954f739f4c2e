import { InputError, messageOf } from '../../core/errors.js';
import { at } from '../../core/lists.js';
import { checkShape } from '../../io/shape.js';
import { faultIn, storedReply } from '../../models/answer.js';
import { jsonFrom, Rejected } from '../../models/json.js';
import type { Message, Reply } from '../../models/model.js';
import { type Flaw, gameOf } from './game.js';
import { type Attempt, PROMPT_INSTRUCTIONS, questionFor } from './question.js';
import { closingFor, flawsIn, type RestatedRequest, requestPartsSchema, textOf } from './request.js';
import { REQUEST_INSTRUCTIONS } from './request-question.js';
import { checkVariables, type Parts, partsSchema, type Restatement } from './restatement.js';
import { tidied, tidiedRequest } from './tidy.js';

export type Ask = (messages: Message[]) => Promise<Reply>;

export interface Restated<T> {
  /** Has no flaws: what had one is among its `notRestated`. */
  restatement?: T;
  /** Why a call gave nothing. A failed repair leaves the first answer standing beside it. */
  failure?: string;
}

type Quoted = Pick<Parts, 'rules' | 'notRestated'>;

/** What is to be restated, and how an answer is read. `read` throws an InputError if nothing of it can be used. */
interface Job<T> {
  instructions: string;
  text: string;
  read(answer: unknown): { restatement: T; flaws: Flaw[] };
}

const placeOf = () => ({ file: 'The answer' });

/** A system prompt's rules, over the situations that an assistant may meet. */
export function restate(prompt: string, ask: Ask): Promise<Restated<Restatement>> {
  function read(answer: unknown) {
    const parts = checkShape({ value: tidied(answer, prompt), placeOf }, partsSchema.superRefine(checkVariables));
    const { flaws } = gameOf({ ...parts, prompt });
    const { rules, notRestated } = withSoundRules(parts, flaws);
    const facts = parts.facts.filter((fact, index) => {
      const flaw = flawAt(flaws, 'facts', index);
      const reason = `it was given as a fact, and is not assumed: ${flaw?.message}`;
      if (flaw) notRestated.push({ quote: fact.text, logic: fact.logic, reason });
      return !flaw;
    });
    return { restatement: { ...parts, prompt, facts, rules, notRestated }, flaws };
  }
  return askAndRepair({ instructions: PROMPT_INSTRUCTIONS, text: prompt, read }, ask);
}

/** A document's rules, as they bear on one request. */
export function restateRequest(document: string, request: string, ask: Ask): Promise<Restated<RestatedRequest>> {
  const text = textOf(document, request);
  function read(answer: unknown) {
    const parts = checkShape({ value: tidiedRequest(answer, text, request), placeOf }, requestPartsSchema);
    const flaws = flawsIn(document, request, parts);
    const { rules, notRestated } = withSoundRules(parts, flaws);
    // A fact that cannot be found still has its value. It is only not varied.
    const facts = parts.facts.map((fact, index) => {
      const flaw = flawAt(flaws, 'facts', index);
      if (flaw) notRestated.push({ quote: fact.quote, reason: `this fact is not varied: ${flaw.message}` });
      return flaw ? { ...fact, others: [] } : fact;
    });
    return { restatement: { request, closing: closingFor(parts), ...parts, facts, rules, notRestated }, flaws };
  }
  return askAndRepair({ instructions: REQUEST_INSTRUCTIONS, text, read }, ask);
}

const flawAt = (flaws: Flaw[], list: Flaw['path'][0], index: number) =>
  flaws.find(({ path }) => path[0] === list && path[1] === index);

/** The logic stays with each rule that is set aside, for the user to mend. */
function withSoundRules({ rules, notRestated }: Quoted, flaws: Flaw[]): Quoted {
  const setAside = flaws.flatMap(({ path: [list, index], message }) =>
    list === 'rules' ? { ...at(rules, index), reason: message } : [],
  );
  return {
    rules: rules.filter((_, index) => !flawAt(flaws, 'rules', index)),
    notRestated: [...notRestated, ...setAside],
  };
}

/** Asks once, and once more if the answer has mistakes. */
async function askAndRepair<T extends Quoted>(job: Job<T>, ask: Ask): Promise<Restated<T>> {
  const first = await attempt(job, ask);
  if ('failure' in first) return first;
  if (first.mistakes.length === 0) return { restatement: first.restatement };
  const second = await attempt(job, ask, first);
  if ('failure' in second) return { ...second, restatement: first.restatement };
  const sound = ({ restatement }: Restated<T>) => restatement?.rules.length ?? -1;
  const { restatement } = sound(first) > sound(second) ? first : second;
  if (restatement) return { restatement };
  return { failure: `the model's answer could not be used, even after a repair.\n${second.mistakes.join('\n')}` };
}

type Outcome<T> = { failure: string } | (Attempt & { restatement?: T });

async function attempt<T extends Quoted>(job: Job<T>, ask: Ask, earlier?: Attempt): Promise<Outcome<T>> {
  let reply: Reply;
  try {
    reply = storedReply(await ask(questionFor(job.instructions, job.text, earlier))).reply;
  } catch (error) {
    return { failure: `the call failed: ${messageOf(error)}` };
  }
  // No repair can help with these.
  if (reply.finish === 'length') return { failure: "a token limit cut the model's answer off. Raise --max-tokens." };
  if (reply.finish === 'refusal') return { failure: 'the model refused to answer.' };
  if (reply.text.trim() === '') return { failure: "the model's answer was empty." };
  const failure = faultIn(reply);
  if (failure) return { failure };
  try {
    const { restatement, flaws } = job.read(jsonFrom(reply));
    const mistakes = flaws.map(({ path: [list, index], message }) => `${list} #${index + 1}: ${message}`);
    if (restatement.rules.length + restatement.notRestated.length === 0) mistakes.push('The answer quotes nothing.');
    return { answer: reply.text, restatement, mistakes };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof Rejected)) throw error;
    return { answer: reply.text, mistakes: [error.message] };
  }
}
