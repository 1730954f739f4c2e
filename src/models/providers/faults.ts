import { z } from 'zod';
import { isObject } from '../../io/shape.js';
import { CallError, type Fault } from '../model.js';
import { listed, named } from '../schema.js';
import { word } from './protocol.js';
import type { Secrets } from './secrets.js';

export interface FailedResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
}

interface Rule {
  statuses: number[];
  /** What the body must also say. */
  says?: RegExp;
  /** KEY stands for the key's variable. */
  advice: string;
  fault: Fault;
}

const STOP: Fault = { stopsModel: true };
const BAD_KEY = { advice: 'Check the key in KEY.', fault: STOP };
const SPENT = { advice: 'The quota or credit is spent: add some, or resume when it is renewed.', fault: STOP };
const NO_MODEL = { advice: "Check the model's name, and the server's address, which often ends in /v1.", fault: STOP };

const OUTPUT_REFUSALS = [
  'invalid.(?:json.)?schema|schemas? (?:is|contains|conversion)|too many states|grammar',
  'response_?(?:format|json_?schema)|output_config\\.format|input_schema|function_?declarations',
  "(?:not|n't) support\\w* (?:tool|function|structured|json)|no endpoints found that",
  '(?:tool|function call|structured output|json mode)[^.]{0,60}(?:not supported|unsupported|not enabled|requires --)',
];

/** The first rule that fits decides. Services disagree on statuses, so some faults are known by their words. */
const RULES: Rule[] = [
  {
    statuses: [301, 302, 303, 307, 308],
    advice: 'The server redirects: give --base-url the final address.',
    fault: STOP,
  },
  { statuses: [402], ...SPENT },
  {
    statuses: [200, 400, 403, 429],
    says: /insufficient_quota|spend_limit_reached|billing_hard_limit|credit balance is too low|API usage limits|"quotaId":\s*"\w*PerDay/,
    ...SPENT,
  },
  {
    statuses: [403],
    says: /moderation|flagged/i,
    advice: 'A filter blocked the prompt.',
    fault: { blocked: { text: '' } },
  },
  {
    statuses: [400],
    says: /"(?:content_filter|invalid_prompt)"/,
    advice: 'A filter blocked the prompt.',
    fault: { blocked: { text: '' } },
  },
  { statuses: [401, 403], ...BAD_KEY },
  { statuses: [200, 400], says: /API_KEY_INVALID|invalid_api_key|API key (?:not valid|expired)/, ...BAD_KEY },
  {
    statuses: [200, 400, 404, 422, 500, 501],
    says: new RegExp(OUTPUT_REFUSALS.join('|'), 'i'),
    advice: 'The model cannot take these tools, or be held to this schema.',
    fault: { stopsArm: true },
  },
  { statuses: [404, 405], ...NO_MODEL },
  {
    statuses: [200, 400],
    says: /model_not_found|not a valid model|invalid model|unknown model|model not exist/i,
    ...NO_MODEL,
  },
  {
    statuses: [200, 400, 413, 422, 500],
    says: /context.(?:length|window|size)|prompt is too long|too large for|input token count/i,
    advice: "The prompt does not fit the model's context.",
    fault: {},
  },
  {
    statuses: [500],
    says: /requires more system memory/,
    advice: `Lower the context, as with --body '{"options": {"num_ctx": 8192}}'.`,
    fault: { stopsArm: true },
  },
  {
    statuses: [400, 422],
    says: /temperature|top_p|max_(?:completion_)?tokens|effort|think|unsupported.(?:parameter|value)|unknown (?:parameter|name)|unrecognized request|extra inputs/i,
    advice: 'The model refuses a setting. Change it or leave it out, with a new --out.',
    fault: { stopsArm: true },
  },
];

const PASSING_STATUSES = [408, 409, 429];
const MOST_WORDS = 300;

const failure = z.union([z.string(), z.looseObject({ message: word, code: z.unknown().optional() })]).catch({});

/** The error that a body reports, wherever its service puts one. */
export function errorIn(body: unknown) {
  if (!isObject(body)) return undefined;
  const error = body.error || listed(body.choices)[0]?.error;
  return error ? failure.parse(error) : undefined;
}

/** What to tell the user, and what to do next, about a response that holds an error or no reply. */
export function failureOf(
  response: FailedResponse,
  body: unknown,
  { secrets, keyVariable }: { secrets: Secrets; keyVariable: string },
): CallError {
  const found = errorIn(body);
  const { message = word.parse(named(body).message), code } =
    typeof found === 'string' ? { message: found, code: undefined } : (found ?? {});
  const words = secrets
    .hide(message ?? response.text)
    .slice(0, MOST_WORDS)
    .replace(/\s+/g, ' ')
    .trim();
  // A service may have sent its 200 by the time a failure comes, and then puts the true status in the body.
  const isLate = response.status < 300;
  const status = isLate && typeof code === 'number' && code >= 400 && code < 600 ? code : response.status;
  const text = isLate ? JSON.stringify(found ?? '') : response.text;
  const waitMs = askedWait(response);
  // OpenRouter holds credit back for the calls under way, and frees it as they end.
  const isHeldBack = status === 402 && ((!isLate && waitMs !== undefined) || text.includes('in_flight_budget'));
  const fits = ({ statuses, says }: Rule) => statuses.includes(status) && (says?.test(text) ?? true);
  const rule = isHeldBack ? undefined : RULES.find(fits);
  const retry = isLate || isHeldBack || status >= 500 || PASSING_STATUSES.includes(status);
  const parts = [
    status < 300 ? 'the response holds no reply.' : `HTTP ${status}.`,
    rule?.advice.replace('KEY', keyVariable),
    words && `The server said: ${words}`,
  ];
  return new CallError(parts.filter(Boolean).join(' '), rule?.fault ?? { retry, waitMs });
}

/** Gemini names its wait in the body. */
function askedWait({ headers, text }: FailedResponse): number | undefined {
  const after = String(headers['retry-after']);
  const inBody = /"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1];
  const waits = [Number(headers['retry-after-ms']), Number(after) * 1000, Date.parse(after) - Date.now()];
  return [...waits, Number(inBody) * 1000].find((wait) => wait >= 0);
}
