import { sum } from '../core/lists.js';
import type { Answer } from './answer.js';
import type { Message, Price, Reply } from './model.js';

/** About right for English, under the usual tokenizers. */
const CHARACTERS_A_TOKEN = 4;

export interface Tokens {
  input: number;
  output: number;
}

export function estimateTokens(texts: (string | undefined)[]): number {
  return Math.ceil(sum(texts.map((text) => text?.length ?? 0)) / CHARACTERS_A_TOKEN);
}

export function promptTokens(messages: Message[]): number {
  return estimateTokens(messages.map(({ content }) => content));
}

export function outputTokens({ usage, text, reasoning }: Reply): number {
  return usage?.output ?? estimateTokens([text, reasoning]);
}

/** What a call was billed for. A filter may hold a reply back and still charge for it. */
export function billedReply(call: Answer): Reply | undefined {
  return call.kind === 'reply' ? call.reply : call.blocked;
}

export function costOf({ input, output }: Tokens, price: Price): number {
  return (input * price.input + output * price.output) / 1e6;
}

/** "$12.30", and more digits for what is less than a dime. */
export function dollars(amount: number): string {
  const digits = amount > 0 && amount < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString('en-US', { style: 'currency', currency: 'USD', ...digits });
}
