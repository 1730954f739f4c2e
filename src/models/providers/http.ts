import { StringDecoder } from 'node:string_decoder';
import { createParser } from 'eventsource-parser';
import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { codeOf, InputError, messageOf } from '../../core/errors.js';
import { LIMITS, REPLY_TOO_LONG } from '../../core/limits.js';
import { jsonOrNothing } from '../../io/json.js';
import { isObject } from '../../io/shape.js';
import type { Settings } from '../arm.js';
import { CallError, type Message, type Outputs, type Reply } from '../model.js';
import type { Endpoint } from './endpoint.js';
import { type Fields, type Protocol, requestOf } from './protocol.js';
import { type Response, replyIn } from './response.js';
import { responses } from './responses.js';
import type { Service } from './services.js';

/** Room for a reply at its limit, with reasoning and JSON's escapes. A stream wraps every few characters in an event. */
const MOST_BODY_BYTES = 8 * LIMITS.replyBytes;
const MOST_STREAM_BYTES = 64 * LIMITS.replyBytes;
const REFUSALS = [400, 404, 405, 422];
const NO_SERVER = ['ECONNREFUSED', 'ENOTFOUND'];
const LOOPBACK = /^(?:localhost|127\.[\d.]+|\[::1\])$/;

/** By default a call is given up after five minutes, and reasoning models take longer. Ours has a timer of its own. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

/** The ways to ask a model the same thing, which only its service can choose between. */
interface Manner {
  protocol: Protocol;
  /** Gateways cut a call that is silent for long, so a reply is streamed if it can be. */
  streamed: boolean;
  settings: Settings;
}

export function httpModel(name: string, settings: Settings, service: Service, endpoint: Endpoint, timeout: number) {
  const dispatcher = LOOPBACK.test(endpoint.hostname) ? new Agent() : new EnvHttpProxyAgent();
  const { secrets, keyVariable } = endpoint;
  let manner: Manner = { protocol: service.protocol, streamed: settings.body?.stream !== false, settings };

  async function ask(messages: Message[], outputs: Outputs = {}): Promise<Reply> {
    const tried = manner;
    const { protocol, streamed } = tried;
    const { body, sent } = requestFor(tried, messages, outputs);
    const { path, recorded } = endpoint.at(protocol.path(name, streamed));
    const streaming = protocol.streaming(streamed);
    const text = JSON.stringify(Object.assign(body, streaming));
    const response = await post(path, text, { endpoint, protocol, dispatcher, timeout });
    const better = REFUSALS.includes(response.status) && asAsked(response, tried, service);
    if (better) {
      if (manner === tried) manner = better;
      return ask(messages, outputs);
    }
    const reply = replyIn(response, messages, { protocol, secrets, keyVariable, outputs, sent });
    return Object.assign(reply, { sent: Object.assign(recorded, streaming, sent) });
  }

  function requestFor({ protocol, settings }: Manner, messages: Message[], outputs: Outputs) {
    try {
      return requestOf(protocol, name, messages, settings, outputs);
    } catch (error) {
      throw error instanceof InputError ? new CallError(error.message, { stopsArm: true }) : error;
    }
  }

  return { ask, check: (outputs: Outputs) => void requestOf(manner.protocol, name, [], manner.settings, outputs) };
}

/** The manner that a refusal asks for, if it asks for one. Each change is made once at most. */
function asAsked(
  { status, text: refusal }: Response,
  manner: Manner,
  { offersResponses }: Service,
): Manner | undefined {
  const { protocol, streamed, settings } = manner;
  if (offersResponses && protocol !== responses && /v1\/responses|Responses API/.test(refusal)) {
    return { ...manner, protocol: responses };
  }
  const lacksPath = status === 404 && protocol.path('', true) !== protocol.path('', false);
  if (streamed && (lacksPath || /\bstream(?:ing|_options)?\b/i.test(refusal))) return { ...manner, streamed: false };
  const cap = /max_tokens: \d+ > (\d+)/.exec(refusal)?.[1];
  return cap && !settings.maxTokens ? { ...manner, settings: { ...settings, maxTokens: Number(cap) || 1 } } : undefined;
}

interface Connection {
  endpoint: Endpoint;
  protocol: Protocol;
  dispatcher: Dispatcher;
  /** In seconds. */
  timeout: number;
}

/** Redirects are not followed, so a key goes nowhere but to the address that it was given for. */
async function post(
  path: string,
  body: string,
  { endpoint, protocol, dispatcher, timeout }: Connection,
): Promise<Response> {
  const limit = new AbortController();
  const late = () => new CallError(`no reply came in ${timeout} s. To wait longer, raise --timeout.`, { retry: true });
  const timer = setTimeout(() => limit.abort(late()), timeout * 1000);
  const response: Response = { status: 200, headers: {}, text: '' };
  let answered = false;
  try {
    const options = {
      origin: endpoint.origin,
      path,
      method: 'POST',
      headers: endpoint.headers,
      body,
      signal: limit.signal,
      ...PATIENT,
    };
    const { statusCode, headers, body: chunks } = await dispatcher.request(options);
    answered = true;
    Object.assign(response, { status: statusCode, headers });
    const type = statusCode < 300 ? String(headers['content-type']) : '';
    if (/event-stream|ndjson/.test(type)) await gather(decoded(chunks, MOST_STREAM_BYTES), type, protocol, response);
    else for await (const text of decoded(chunks, MOST_BODY_BYTES)) response.text += text;
  } catch (error) {
    response.broken = error instanceof CallError ? error : networkError(error, endpoint);
    // A call that was left waiting, or was being answered, has been billed for.
    if (!answered && !limit.signal.aborted) throw response.broken;
  } finally {
    clearTimeout(timer);
  }
  return response;
}

async function* decoded(chunks: AsyncIterable<Buffer>, mostBytes: number): AsyncGenerator<string> {
  const decoder = new StringDecoder();
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > mostBytes) throw new CallError(REPLY_TOO_LONG);
    yield decoder.write(chunk);
  }
}

/** Builds the response's body from server-sent events, or from Ollama's lines of JSON. */
async function gather(texts: AsyncIterable<string>, type: string, protocol: Protocol, response: Response) {
  const body: Fields = {};
  response.body = body;
  let [whole, garbled] = [false, false];
  const take = (data: string) => {
    if (['', '[DONE]'].includes(data.trim())) return;
    const event = jsonOrNothing(data);
    if (!isObject(event)) garbled = true;
    else if (event.error || event.type === 'error') body.error = event.error ?? event;
    else if (!body.error) whole = protocol.gather(body, event) || whole;
  };
  const { feed } = type.includes('ndjson') ? lineParser(take) : createParser({ onEvent: ({ data }) => take(data) });
  for await (const text of texts) feed(text);
  feed('\n\n');
  if (garbled || !whole) throw new CallError('the stream broke off before the reply was whole.', { retry: true });
}

function lineParser(onLine: (line: string) => void) {
  let rest = '';
  return {
    feed(text: string) {
      const lines = (rest + text).split('\n');
      rest = lines.pop() ?? '';
      lines.forEach(onLine);
    },
  };
}

function networkError(error: unknown, { origin, secrets }: Endpoint): CallError {
  const code = codeOf(error) ?? '';
  if (NO_SERVER.includes(code)) {
    const advice = 'Start the server, or check its address.';
    return new CallError(`nothing answers at ${origin} (${code}). ${advice}`, { retry: true, stopsModel: true });
  }
  if (/CERT|UNABLE_TO_VERIFY|WRONG_VERSION/.test(code)) {
    const advice = 'Check that it speaks https, and name a private authority in NODE_EXTRA_CA_CERTS.';
    return new CallError(`no secure connection to ${origin} (${code}). ${advice}`, { stopsModel: true });
  }
  return new CallError(`the call broke off (${secrets.hide(messageOf(error))}).`, { retry: true });
}
