import { splitReasoning } from '../../core/thoughts.js';
import { jsonOrNothing } from '../../io/json.js';
import { isObject } from '../../io/shape.js';
import { outputTokens, promptTokens, textsOf } from '../cost.js';
import { ended, whyCut } from '../endings.js';
import { CallError, type Fault, type Message, type Outputs, type Reply } from '../model.js';
import { requiredOf } from '../schema.js';
import { errorIn, type FailedResponse, failureOf } from './faults.js';
import type { Fields, Protocol } from './protocol.js';
import type { Secrets } from './secrets.js';

export interface Response extends FailedResponse {
  /** What a stream's events came to. Otherwise the body is in the text. */
  body?: unknown;
  /** Why it did not arrive whole. */
  broken?: CallError;
}

interface Context {
  protocol: Protocol;
  secrets: Secrets;
  keyVariable: string;
  outputs?: Outputs;
  sent?: Fields;
}

/** The reply in a response. Anything else is thrown as a CallError that says what to do next, and what it cost. */
export function replyIn(response: Response, messages: Message[], context: Context): Reply {
  const { protocol, secrets, outputs = {}, sent = {} } = context;
  const { status, broken, body = jsonOrNothing(response.text) } = response;
  if (status >= 300) throw failureOf(response, body, context);
  const { text, ending, toolCalls, native, ...rest } = protocol.reply(body);
  const called = toolCalls?.length ? toolCalls : undefined;
  const received = {
    ...rest,
    text: text ?? '',
    toolCalls: called,
    native: called || outputs.tools ? native : undefined,
  };
  const reply = secrets.hideIn(received, messages);

  const failed = (message: string, fault: Fault) => {
    // A stream's count of its output comes last, so one that broke is billed by its length.
    const output = Math.max(
      reply.usage?.output ?? 0,
      broken || !reply.usage ? outputTokens({ ...reply, usage: {} }) : 0,
    );
    const tokens = { input: reply.usage?.input ?? promptTokens(messages, outputs), output };
    const isBilled = reply.usage || output > 0 || (broken && !errorIn(body));
    return new CallError(message, { ...fault, failedTries: isBilled ? [tokens] : undefined });
  };
  const failure = errorIn(body) || (!broken && text === undefined) ? failureOf(response, body, context) : broken;
  if (failure) throw failed(failure.message, failure.fault);

  const whole = ended(reply, ending);
  const cut = whyCut(whole, textsOf(messages), protocol.contextOf?.(sent));
  if (cut) throw failed(cut, {});
  if (ignoresSchema(whole, outputs)) {
    throw failed(SCHEMA_IGNORED, { stopsArm: true });
  }
  return whole;
}

export const SCHEMA_IGNORED = 'the reply does not fit the schema, so this model or its server does not enforce one.';

/** A server that takes a schema and does nothing with it would hand the model a way out that the test denies it. */
export function ignoresSchema({ text, finish, toolCalls }: Reply, { schema }: Outputs): boolean {
  if (!schema || finish !== 'stop' || toolCalls) return false;
  const said = jsonOrNothing(text) === undefined ? splitReasoning(text).text : text;
  const value = jsonOrNothing(said);
  if (value === undefined) return said.trim() !== '';
  return isObject(value) ? !requiredOf(schema).every((name) => Object.hasOwn(value, name)) : schema.type === 'object';
}
