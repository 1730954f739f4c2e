import { z } from 'zod';
import { usageFrom } from '../cost.js';
import { type Message, partsOf, type Tool, toolCallOf } from '../model.js';
import { enforceable, listed } from '../schema.js';
import {
  append,
  argumentsOf,
  checkedTool,
  count,
  extra,
  type Fields,
  listAt,
  nativeIn,
  objectAt,
  type Protocol,
  thinkingBudget,
  withSystemApart,
  word,
} from './protocol.js';
import { GEMINI_SCHEMAS } from './schema-rules.js';

const NAME = 'gemini';
/** These take a number of tokens to think in, and later models take a level. */
const BUDGETED = /gemini-(?:2\.|robotics-er-1\.5)/;
/** Google's stand-in for the signature of a call that the model did not make itself. */
const UNSIGNED = 'skip_thought_signature_validator';

const partSchema = z.looseObject({
  text: word,
  thought: extra(z.boolean()),
  functionCall: extra(z.looseObject({ id: word, name: word })),
});

const bodySchema = z.object({
  modelVersion: word,
  promptFeedback: extra(z.object({ blockReason: word })),
  // Thinking can spend the whole output budget, which leaves no parts.
  candidates: extra(
    z.array(z.object({ content: extra(z.object({ parts: extra(z.array(partSchema)) })), finishReason: word })),
  ),
  usageMetadata: extra(
    z.object({
      promptTokenCount: count,
      candidatesTokenCount: count,
      thoughtsTokenCount: count,
      totalTokenCount: count,
    }),
  ),
});

/** The Gemini API's generateContent. */
export const gemini: Protocol = {
  suffix: /\/models\/[^/]+:(?:streamG|g)enerateContent$/,
  version: '/v1beta',
  path: (model, streamed) =>
    `/${model.includes('/') ? model : `models/${model}`}:${streamed ? 'streamGenerateContent?alt=sse' : 'generateContent'}`,
  headers: (key): Record<string, string> => (key ? { 'x-goog-api-key': key } : {}),
  request(model, messages, { temperature, maxTokens, reasoningEffort }, { tools, schema }) {
    const { system, turns } = withSystemApart(messages);
    return {
      systemInstruction: system && { parts: [{ text: system }] },
      contents: turns.map((turn, index) => ({
        role: turn.role === 'assistant' ? 'model' : 'user',
        parts: wireParts(turn, turns[index - 1]),
      })),
      tools: tools && [{ functionDeclarations: tools.map(declarationOf) }],
      generationConfig: {
        temperature,
        maxOutputTokens: maxTokens,
        thinkingConfig: reasoningEffort && thinking(model, reasoningEffort),
        responseMimeType: schema && 'application/json',
        responseJsonSchema: schema && enforceable(schema, GEMINI_SCHEMAS),
      },
    };
  },
  messageFields: ['systemInstruction', 'contents'],
  streaming: () => ({}),
  gather(body, { candidates, ...rest }) {
    append(body, rest);
    const first = listed(candidates).find(({ index }) => !index);
    if (!first) return Boolean(objectAt(body, 'promptFeedback').blockReason);
    body.candidates ??= [{}];
    const [candidate = {}] = listAt(body, 'candidates');
    const parts = listAt(objectAt(candidate, 'content'), 'parts');
    for (const part of listed(objectAt(first, 'content').parts)) {
      const last = parts.at(-1);
      if (last && isUnsignedText(last) && isUnsignedText(part) && last.thought === part.thought)
        append(last, part, ['text']);
      else parts.push(part);
    }
    candidate.finishReason = first.finishReason ?? candidate.finishReason;
    return Boolean(candidate.finishReason);
  },
  reply(body) {
    const { modelVersion, promptFeedback, candidates, usageMetadata: used } = bodySchema.safeParse(body).data ?? {};
    const candidate = candidates?.[0];
    const parts = candidate?.content?.parts ?? [];
    const textOf = (thoughts: boolean) =>
      parts.map(({ text, thought = false }) => (thought === thoughts ? text : '')).join('');
    const blockReason = candidate ? undefined : promptFeedback?.blockReason;
    const output = (used?.candidatesTokenCount ?? 0) + (used?.thoughtsTokenCount ?? 0);
    return {
      text: candidate || blockReason ? textOf(false) : undefined,
      reasoning: textOf(true) || undefined,
      toolCalls: parts.flatMap(({ functionCall: call }) => (call ? toolCallOf({ ...call, arguments: call.args }) : [])),
      native: { protocol: NAME, content: parts.filter((part) => part.text !== '' || part.thoughtSignature) },
      finishReason: blockReason ?? candidate?.finishReason,
      ending: blockReason ? 'blocked' : undefined,
      usage: used && usageFrom(used.promptTokenCount, output, used.totalTokenCount),
      served: modelVersion,
    };
  },
};

/** A signature has to go back in the part that it came in. */
function isUnsignedText({ text, thoughtSignature }: Fields): boolean {
  return typeof text === 'string' && !thoughtSignature;
}

function thinking(model: string, effort: string) {
  if (effort === 'none') return { thinkingBudget: 0 };
  const amount = BUDGETED.test(model)
    ? { thinkingBudget: thinkingBudget(model, effort) }
    : { thinkingLevel: effort.toUpperCase() };
  return { ...amount, includeThoughts: true };
}

function declarationOf(tool: Tool) {
  const { name, description, parameters } = checkedTool(tool, /^[a-z_][\w.:-]{0,127}$/i);
  return { name, description, parametersJsonSchema: parameters };
}

function wireParts(message: Message, before: Message | undefined): unknown[] {
  if (!message.parts) return [{ text: message.content }];
  // An id goes back only if the service gave it.
  const called = listed(before && nativeIn(before, NAME)).map((part) => partSchema.parse(part).functionCall?.id);
  return (
    nativeIn(message, NAME) ?? [
      ...partsOf(message, 'tool-result').map(({ id, name, text, isError }) => ({
        functionResponse: {
          id: called.includes(id) ? id : undefined,
          name,
          response: isError ? { error: text } : { output: text },
        },
      })),
      ...partsOf(message, 'text').map(({ text }) => ({ text })),
      ...partsOf(message, 'tool-call').map((call) => ({
        functionCall: { name: call.name, args: argumentsOf(call) },
        thoughtSignature: UNSIGNED,
      })),
    ]
  );
}
