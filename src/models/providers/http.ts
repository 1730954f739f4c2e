import { Agent, EnvHttpProxyAgent, request } from 'undici';
import { codeOf, messageOf } from '../../core/errors.js';
import { LIMITS, REPLY_TOO_LONG } from '../../core/limits.js';
import type { Settings } from '../arm.js';
import { CallError, type Message, type Reply } from '../model.js';
import type { Endpoint } from './endpoint.js';
import { type Response, replyIn } from './faults.js';
import { type Protocol, requestOf } from './protocol.js';

/** Room for a reply at its limit, with reasoning and JSON's escapes. */
const MOST_BODY_BYTES = 8 * LIMITS.replyBytes;
const NO_SERVER = ['ECONNREFUSED', 'ENOTFOUND'];
const LOOPBACK = /^(?:localhost|127\.[\d.]+|\[::1\])$/;

/** By default a call is given up after five minutes, and reasoning models take longer. Ours has a timer of its own. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };
const agents: { direct?: Agent; proxied?: EnvHttpProxyAgent } = {};

export function httpModel(name: string, settings: Settings, protocol: Protocol, endpoint: Endpoint, timeout: number) {
  return async (messages: Message[]): Promise<Reply> => {
    const { body, sent } = requestOf(protocol, name, messages, settings);
    const response = await post(endpoint, JSON.stringify(body), timeout);
    return { ...replyIn(response, messages, { ...endpoint, protocol }), sent: { ...endpoint.recorded, ...sent } };
  };
}

/** Redirects are not followed, so a key goes nowhere but to the address that it was given for. */
async function post(endpoint: Endpoint, body: string, timeout: number): Promise<Response> {
  const { url, headers } = endpoint;
  const limit = new AbortController();
  const late = () => new CallError(`no reply came in ${timeout} s. To wait longer, raise --timeout.`, { retry: true });
  const timer = setTimeout(() => limit.abort(late()), timeout * 1000);
  try {
    const options = { method: 'POST', headers, body, signal: limit.signal, dispatcher: agentFor(url), ...PATIENT };
    const response = await request(url, options);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      size += chunk.length;
      if (size > MOST_BODY_BYTES) throw new CallError(REPLY_TOO_LONG);
      chunks.push(chunk);
    }
    return { status: response.statusCode, headers: response.headers, text: Buffer.concat(chunks).toString() };
  } catch (error) {
    throw error instanceof CallError ? error : networkError(error, endpoint);
  } finally {
    clearTimeout(timer);
  }
}

function agentFor({ hostname }: URL): Agent | EnvHttpProxyAgent {
  if (LOOPBACK.test(hostname)) {
    agents.direct ??= new Agent();
    return agents.direct;
  }
  agents.proxied ??= new EnvHttpProxyAgent();
  return agents.proxied;
}

function networkError(error: unknown, { url, secrets }: Endpoint): CallError {
  const code = codeOf(error) ?? '';
  if (NO_SERVER.includes(code)) {
    const cure = 'Start the server, or check its address.';
    return new CallError(`nothing answers at ${url.origin} (${code}). ${cure}`, { retry: true, stopsModel: true });
  }
  if (/CERT|UNABLE_TO_VERIFY|WRONG_VERSION/.test(code)) {
    const cure = 'Check that it speaks https, and name a private authority in NODE_EXTRA_CA_CERTS.';
    return new CallError(`no secure connection to ${url.origin} (${code}). ${cure}`, { stopsModel: true });
  }
  return new CallError(`the call broke off (${secrets.hide(messageOf(error))}).`, { retry: true });
}
