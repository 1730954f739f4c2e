import { Agent, type Dispatcher, request } from 'undici';
import { codeOf, messageOf } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { jsonOrNothing } from '../../files/json.js';
import type { Settings } from '../arm.js';
import { CallError, type Model } from '../model.js';
import type { Protocol } from './protocol.js';

export interface Endpoint {
  protocol: Protocol;
  baseUrl: URL;
  key?: string;
  /** Where the key comes from, for the cure of a refused one. */
  keyVariable: string;
}

/** Node's own fetch gives up after five minutes, and reasoning models take longer. */
const TIMEOUT_MS = 60 * 60_000;
/** Room for a reply at its limit, with reasoning and JSON's escapes. */
const MOST_BODY_BYTES = 8 * LIMITS.replyBytes;
const NO_SERVER = ['ECONNREFUSED', 'ENOTFOUND'];
const PASSING_STATUSES = [408, 409, 429];

const dispatcher = new Agent({ headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS });

export function httpModel(name: string, settings: Settings, endpoint: Endpoint): Model {
  const { protocol, baseUrl, key } = endpoint;
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/\/+$/, '') + protocol.path(name);
  const headers = { 'content-type': 'application/json', ...(key ? protocol.headers(key) : {}) };
  return {
    kind: 'chat',
    async ask(messages) {
      const body = protocol.request(name, messages, settings);
      const response = await post(url, headers, JSON.stringify(body));
      try {
        if (response.status >= 300) throw statusError(response, endpoint);
        const fields = Object.entries(body).filter(([field]) => !protocol.messageFields.includes(field));
        const sent = { url: url.origin + url.pathname, ...Object.fromEntries(fields) };
        return { ...protocol.reply(jsonOrNothing(response.text)), sent };
      } catch (error) {
        if (!(error instanceof CallError)) throw error;
        throw new CallError(error.message + serverWords(response.text, key), error.fault);
      }
    },
  };
}

interface Response {
  status: number;
  headers: Dispatcher.ResponseData['headers'];
  text: string;
}

async function post(url: URL, headers: Record<string, string>, body: string): Promise<Response> {
  try {
    const response = await request(url, { method: 'POST', headers, body, dispatcher });
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      size += chunk.length;
      if (size > MOST_BODY_BYTES) throw new CallError('the reply is over the limit of 4 MB.');
      chunks.push(chunk);
    }
    return { status: response.statusCode, headers: response.headers, text: Buffer.concat(chunks).toString() };
  } catch (error) {
    if (error instanceof CallError) throw error;
    const code = codeOf(error) ?? '';
    if (!NO_SERVER.includes(code)) throw new CallError(`the call broke off (${messageOf(error)}).`, { retry: true });
    const cure = 'Start the server, or check --base-url.';
    throw new CallError(`nothing answers at ${url.origin} (${code}). ${cure}`, { retry: true, stopsModel: true });
  }
}

function statusError({ status, headers, text }: Response, { keyVariable }: Endpoint): CallError {
  const stop = (cure: string) => new CallError(`HTTP ${status}. ${cure}`, { stopsModel: true });
  if (status < 400) return stop('The server redirects: give --base-url the final address.');
  if (status === 401 || status === 403) return stop(`Check the key in ${keyVariable}.`);
  if (status === 404) return stop("Check the model's name and --base-url, which usually ends in /v1.");
  if (status === 402 || text.includes('insufficient_quota')) return stop('The quota or credit is spent: add some.');
  const retry = status >= 500 || PASSING_STATUSES.includes(status);
  return new CallError(`HTTP ${status}.`, { retry, waitMs: askedWait(headers) });
}

function askedWait(headers: Response['headers']): number | undefined {
  const after = String(headers['retry-after']);
  const waits = [Number(headers['retry-after-ms']), Number(after) * 1000, Date.parse(after) - Date.now()];
  return waits.find((wait) => wait >= 0);
}

/** Servers quote a bad key back, so it is taken out before their words are shown or stored. */
function serverWords(text: string, key: string | undefined): string {
  const said = (jsonOrNothing(text) as { error?: { message?: unknown } } | undefined)?.error?.message;
  const words = typeof said === 'string' ? said : text;
  const safe = (key ? words.replaceAll(key, '[key]') : words).slice(0, 300).replace(/\s+/g, ' ').trim();
  return safe && ` The server said: ${safe}`;
}
