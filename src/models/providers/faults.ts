import { z } from 'zod';
import { jsonOrNothing } from '../../io/json.js';
import { CallError, type Fault, type Message, type Reply } from '../model.js';
import { extra, type Protocol, word } from './protocol.js';
import type { Secrets } from './secrets.js';

export interface Response {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
}

interface Rule {
  statuses: number[];
  /** What the body must also say. */
  says?: RegExp;
  /** KEY stands for the key's variable. */
  cure: string;
  fault: Fault;
}

const STOP: Fault = { stopsModel: true };
const BAD_KEY = { cure: 'Check the key in KEY.', fault: STOP };
const SPENT = { cure: 'The quota or credit is spent: add some, or resume when it is renewed.', fault: STOP };
const NO_MODEL = { cure: "Check the model's name, and the server's address, which often ends in /v1.", fault: STOP };

/** The first rule that fits decides. Services disagree on statuses, so some faults are known by their words. */
const RULES: Rule[] = [
  {
    statuses: [301, 302, 303, 307, 308],
    cure: 'The server redirects: give --base-url the final address.',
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
    cure: 'A filter blocked the prompt.',
    fault: { blocked: { text: '' } },
  },
  {
    statuses: [400],
    says: /"(?:content_filter|invalid_prompt)"/,
    cure: 'A filter blocked the prompt.',
    fault: { blocked: { text: '' } },
  },
  { statuses: [401, 403], ...BAD_KEY },
  { statuses: [200, 400], says: /API_KEY_INVALID|invalid_api_key|API key (?:not valid|expired)/, ...BAD_KEY },
  { statuses: [404, 405], ...NO_MODEL },
  {
    statuses: [200, 400],
    says: /model_not_found|not a valid model|invalid model|unknown model|model not exist/i,
    ...NO_MODEL,
  },
  {
    statuses: [400, 413, 422],
    says: /context.(?:length|window|size)|prompt is too long|too large for/i,
    cure: "The prompt does not fit the model's context.",
    fault: {},
  },
  {
    statuses: [400, 422],
    says: /temperature|top_p|max_(?:completion_)?tokens|effort|thinking|unsupported.(?:parameter|value)|unknown (?:parameter|name)|unrecognized request|extra inputs/i,
    cure: 'The model refuses a setting. Change it or leave it out, with a new --out.',
    fault: { stopsArm: true },
  },
];

const PASSING_STATUSES = [408, 409, 429];
const MOST_WORDS = 300;

const failure = extra(z.union([z.string(), z.object({ message: word, code: z.unknown().optional() })]));
const errorSchema = z.object({ error: failure, message: word, choices: extra(z.array(z.object({ error: failure }))) });

interface Context {
  protocol: Protocol;
  secrets: Secrets;
  keyVariable: string;
}

/** The reply in a response. Anything else is thrown as a CallError that says what to do next. */
export function replyIn(response: Response, messages: Message[], context: Context): Reply {
  const { protocol, secrets } = context;
  const body = jsonOrNothing(response.text);
  let lack: CallError | undefined;
  try {
    if (response.status < 300) return secrets.hideIn(protocol.reply(body, messages), messages);
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    const { blocked } = error.fault;
    if (blocked) throw new CallError(error.message, { blocked: secrets.hideIn(blocked, messages) });
    lack = error;
  }
  const { error, choices, message } = errorSchema.safeParse(body).data ?? {};
  const found = error ?? choices?.[0]?.error;
  const { message: said = message, code } = typeof found === 'string' ? { message: found } : (found ?? {});
  const words = secrets
    .hide(said ?? response.text)
    .slice(0, MOST_WORDS)
    .replace(/\s+/g, ' ')
    .trim();
  // OpenRouter has sent its 200 by the time a failure comes, and puts the true status in the body.
  const status = lack && typeof code === 'number' && code >= 400 && code < 600 ? code : response.status;
  const text = lack ? JSON.stringify(found ?? '') : response.text;
  const rule = RULES.find(({ statuses, says }) => statuses.includes(status) && (says?.test(text) ?? true));
  const retry = lack !== undefined || status >= 500 || PASSING_STATUSES.includes(status);
  const parts = [
    status < 300 ? lack?.message : `HTTP ${status}.`,
    rule?.cure.replace('KEY', context.keyVariable),
    words && `The server said: ${words}`,
  ];
  throw new CallError(parts.filter(Boolean).join(' '), rule?.fault ?? { retry, waitMs: askedWait(response) });
}

/** Gemini names its wait in the body. */
function askedWait({ headers, text }: Response): number | undefined {
  const after = String(headers['retry-after']);
  const inBody = /"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1];
  const waits = [Number(headers['retry-after-ms']), Number(after) * 1000, Date.parse(after) - Date.now()];
  return [...waits, Number(inBody) * 1000].find((wait) => wait >= 0);
}
