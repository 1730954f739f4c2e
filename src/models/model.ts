import { randomBytes } from 'node:crypto';
import { z } from 'zod';

export const toolCallSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** As the model wrote them, which need not be JSON. */
  arguments: z.string(),
});

export type ToolCall = z.infer<typeof toolCallSchema>;

/** It has the id and the name of the call that it answers. */
const toolResultSchema = z.object({
  id: z.string(),
  name: z.string(),
  text: z.string(),
  isError: z.boolean().optional(),
});

export type ToolResult = z.infer<typeof toolResultSchema>;

/** A reply in its protocol's own form, with any signatures and encrypted reasoning. That protocol sends it back as it is. */
const nativeSchema = z.object({ protocol: z.string(), content: z.array(z.unknown()) });

export type Part =
  | { kind: 'text' | 'reasoning'; text: string }
  | ({ kind: 'tool-call' } & ToolCall)
  | ({ kind: 'tool-result' } & ToolResult)
  | ({ kind: 'native' } & z.infer<typeof nativeSchema>);

export interface Message {
  /** The results of tools come from the user's side. */
  role: 'system' | 'user' | 'assistant';
  /** Its text alone. */
  content: string;
  /** All of it, in order, if it is more than text. */
  parts?: Part[];
}

export type JsonSchema = Record<string, unknown>;

export interface Tool {
  name: string;
  description: string;
  parameters: JsonSchema;
}

/** How the model may answer, other than in free text. */
export interface Outputs {
  tools?: Tool[];
  /** Its text must be JSON that fits this. */
  schema?: JsonSchema;
  /** For a program alone: where it acts by itself. */
  site?: Site;
}

export interface Site {
  folder: string;
  /** Added to our environment. One that is `undefined` is taken out of it. */
  variables: Record<string, string | undefined>;
  /** Ends the program. */
  signal?: AbortSignal;
  /** The command, as it must read in that folder. */
  relocated(command: string): string;
  /** What the program printed and did, as a reply. Throws the failure, if that leaves no reply. */
  replyFrom(output: string, failure?: CallError): Reply;
}

/** The output includes the reasoning, as the bill does. */
export const tokensSchema = z.object({ input: z.number(), output: z.number() });

export type Tokens = z.infer<typeof tokensSchema>;

export const replySchema = z.object({
  /** The answer as it came, less any reasoning in think tags before it. */
  text: z.string(),
  /** Reasoning that the service sent apart from the answer. It is stored and never scored. */
  reasoning: z.string().optional(),
  toolCalls: z.array(toolCallSchema).optional(),
  /** Of a program, whose calls were answered as it ran. They are in the order of the calls, and the text follows them. */
  toolResults: z.array(toolResultSchema).optional(),
  /** How a program ended badly, after its plan had gone out. */
  crash: z.string().optional(),
  /** Kept where tools are in play, since the service needs it back in the next step. */
  native: nativeSchema.optional(),
  /** `length` means that a token limit cut the reply off. Without a reason, the reply is taken as whole. */
  finish: z.enum(['stop', 'length', 'refusal']).optional(),
  /** The service's own word for why the reply ended. */
  finishReason: z.string().optional(),
  usage: tokensSchema.partial().optional(),
  /** What each failed try before this reply was billed for. */
  failedTries: z.array(tokensSchema).optional(),
  /** The model that the service says answered. */
  served: z.string().optional(),
  /** What was really sent, apart from the messages and the key. */
  sent: z.record(z.string(), z.unknown()).optional(),
  /** Only in replies that version 0.1 stored: a sign that Ollama cut the prompt. See `faultIn`. */
  caution: z.string().optional(),
});

export type Reply = z.infer<typeof replySchema>;

/** Dollars for a million tokens. */
export const priceSchema = z.strictObject({ input: z.number().min(0), output: z.number().min(0) });

export type Price = z.infer<typeof priceSchema>;

/** The terms on which a model is used. Arms that hold the same object share its rate, and are stopped together. */
export interface Terms {
  /** The most calls in a minute. */
  rpm?: number;
  price?: Price;
}

export type Model =
  /** Sees the messages and nothing else. A failed call throws, with a CallError if it knows what to do next. */
  | {
      kind: 'chat';
      ask(messages: Message[], outputs?: Outputs): Promise<Reply>;
      /** Throws an InputError, before any call, if the service cannot be held to these. */
      check?(outputs: Outputs): void;
      terms?: Terms;
      server?: string;
    }
  /** An algorithm over the rules, which the task runs in place of a call. */
  | { kind: 'baseline' };

export interface Fault {
  /** Another try may succeed. */
  retry?: boolean;
  /** How long the service asked us to wait. */
  waitMs?: number;
  /** The model's other calls would fail too, so none is sent once this call has been given up. */
  stopsModel?: boolean;
  /** So would the arm's other calls, though not the model's under other settings. */
  stopsArm?: boolean;
  /** What was left of a reply that the service's filter held back. */
  blocked?: Reply;
  /** What each failed try was billed for, apart from a blocked one. */
  failedTries?: Tokens[];
}

/** A failure of the plumbing, which is never scored as a failure of the model. */
export class CallError extends Error {
  override name = 'CallError';

  constructor(
    message: string,
    readonly fault: Fault = {},
  ) {
    super(message);
  }
}

/** A reply as the conversation goes on to hold it. */
export function messageFrom({ text, reasoning, toolCalls = [], native }: Reply): Message {
  if (toolCalls.length === 0 && !native) return { role: 'assistant', content: text };
  const parts: Part[] = [
    ...(reasoning ? [{ kind: 'reasoning' as const, text: reasoning }] : []),
    ...(text ? [{ kind: 'text' as const, text }] : []),
    ...toolCalls.map((call) => ({ kind: 'tool-call' as const, ...call })),
    ...(native ? [{ kind: 'native' as const, ...native }] : []),
  ];
  return { role: 'assistant', content: text, parts };
}

export function resultsMessage(results: ToolResult[]): Message {
  return { role: 'user', content: '', parts: results.map((result) => ({ kind: 'tool-result', ...result })) };
}

/** A message's parts of one kind. */
export function partsOf<Kind extends Part['kind']>({ parts = [] }: Message, kind: Kind) {
  return parts.filter((part): part is Part & { kind: Kind } => part.kind === kind);
}

/** Gives a call the id that its source left out, which is unique within a conversation, and its arguments as text. */
export function toolCallOf(call: { id?: string | null; name?: string; arguments?: unknown }): ToolCall {
  const { id, name = '', arguments: given } = call;
  return {
    id: id || `call_${randomBytes(12).toString('hex')}`,
    name,
    arguments: typeof given === 'string' ? given || '{}' : JSON.stringify(given ?? {}),
  };
}
