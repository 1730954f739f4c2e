import { sum } from '../core/lists.js';
import type { Fault, Message, Outputs, Part, Price, Reply, Tokens } from './model.js';

export type { Tokens };

/** About right for English, under the usual tokenizers. */
const CHARACTERS_A_TOKEN = 4;

function estimateTokens(texts: (string | undefined)[]): number {
  return Math.ceil(sum(texts.map((text) => text?.length ?? 0)) / CHARACTERS_A_TOKEN);
}

export function promptTokens(messages: Message[], { tools }: Outputs = {}): number {
  return estimateTokens([...textsOf(messages), tools && JSON.stringify(tools)]);
}

/** All that a service must count as input, the results of tools included. */
export function textsOf(messages: Message[]): string[] {
  return messages.flatMap(({ content, parts }) => parts?.flatMap((part) => textOf(part) ?? []) ?? content);
}

function textOf(part: Part): string | undefined {
  if (part.kind === 'tool-call') return part.arguments;
  return part.kind === 'text' || part.kind === 'tool-result' ? part.text : undefined;
}

export function outputTokens({ usage, text, reasoning, toolCalls = [] }: Reply): number {
  return usage?.output ?? estimateTokens([text, reasoning, ...toolCalls.map((call) => call.arguments)]);
}

/** Some services leave the reasoning out of their count of the output, and only the total shows it. */
export function usageFrom(input?: number, output?: number, total?: number): Reply['usage'] {
  // No prompt is empty, so zeros are a server's way of not counting.
  if (!input && !output) return undefined;
  return { input, output: input === undefined || total === undefined ? output : Math.max(output ?? 0, total - input) };
}

type Billed = { kind: 'reply'; reply: Reply } | ({ kind: 'failure' } & Pick<Fault, 'blocked' | 'failedTries'>);

/** A call's reply, or what a filter left of it, with the tokens of every failed try added to its usage. */
export function billedReply(call: Billed): Reply | undefined {
  const reply = call.kind === 'reply' ? call.reply : call.blocked;
  const failed = (call.kind === 'reply' ? call.reply : call).failedTries ?? [];
  const [first] = failed;
  if (!first) return reply;
  const last = reply ? [{ input: reply.usage?.input ?? first.input, output: outputTokens(reply) }] : [];
  const tries = [...failed, ...last];
  const usage = { input: sum(tries.map(({ input }) => input)), output: sum(tries.map(({ output }) => output)) };
  return { text: '', ...reply, usage };
}

export function costOf({ input, output }: Tokens, price: Price): number {
  return (input * price.input + output * price.output) / 1e6;
}

/** "$12.30", and more digits for what is less than a dime. */
export function dollars(amount: number): string {
  const digits = amount > 0 && amount < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString('en-US', { style: 'currency', currency: 'USD', ...digits });
}
