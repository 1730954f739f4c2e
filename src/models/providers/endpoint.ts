import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { listOf, quoted } from '../../core/text.js';
import { priceSchema } from '../model.js';
import { Secrets } from './secrets.js';
import type { Service } from './services.js';

export const TIMEOUT_SECONDS = 3600;
const WEEK_SECONDS = 7 * 24 * 3600;

export const accessSchema = z
  .object({
    baseUrl: z.string(),
    /** A value may name environment variables, as in `Bearer ${TOKEN}`. */
    headers: z.record(z.string(), z.string()),
    /** The variable that holds the key, in place of the provider's own. */
    keyVariable: z.string().regex(/^[A-Z_][A-Z\d_]*$/, 'expected the name of an environment variable, in capitals.'),
    /** Seconds for one try. */
    timeout: z.number().positive().max(WEEK_SECONDS),
    rpm: z.number().min(0.01),
    price: priceSchema,
  })
  .partial();

/** How to reach a model. Unlike an arm's settings, this may change while a run is under way. */
export type Access = z.infer<typeof accessSchema> & { keyOptional?: boolean };

export interface Endpoint {
  origin: string;
  hostname: string;
  /** The whole path, with its query, for one of the protocol's paths, and what may be stored of it and of the headers. */
  at(path: string): { path: string; recorded: { url: string; headers?: string[] } };
  headers: Record<string, string>;
  secrets: Secrets;
  /** Where the key comes from, for the message about a refused one. */
  keyVariable: string;
}

const KEY_HEADER = /^(?:authorization|(?:x-)?(?:goog-)?api-key)$/;
/** Any other step of a gateway's path could be a token. */
const PLAIN_STEP = /^(?:|v\d\w{0,7}|api|openai|anthropic|deployments)$/;

/** Where a model's calls go, and with which key. Whatever is lacking or malformed is found here, before any call. */
export function endpointOf(service: Service, name: string, access: Access): Endpoint {
  const { protocol } = service;
  const own = headersOf(access.headers ?? {});
  const variables = access.keyVariable ? [access.keyVariable] : service.keyVariables;
  const keyVariable = variables.find((variable) => process.env[variable]?.trim());
  const key = keyVariable && headerValue(process.env[keyVariable] ?? '', keyVariable);
  const optional =
    (access.keyOptional ?? (service.keyOptional && !access.keyVariable)) ||
    Object.keys(own).some((each) => KEY_HEADER.test(each));
  if (!key && !optional) throw new InputError(`${quoted(name)} needs a key. Set ${listOf(variables, 'or')}.`);

  const url = addressOf(service, access);
  const base = url.pathname.replace(/\/+$/, '').replace(protocol.suffix, '');
  const version = /\/v\d\w*$/.test(base) ? '' : (protocol.version ?? '');
  const steps = base.split('/');
  const isPlain = (step: string) => PLAIN_STEP.test(step) || step === name;
  const shownBase = steps.map((step) => (isPlain(step) ? step : '*')).join('/');
  const inHeaders = Object.values(own).flatMap((value) => [value, value.replace(/^\w+ /, '')]);
  const inQuery = url.search
    .slice(1)
    .split('&')
    .map((pair) => pair.slice(pair.indexOf('=') + 1));
  const inUrl = [...steps.filter((step) => !isPlain(step)), ...inQuery, ...url.searchParams.values()];
  return {
    origin: url.origin,
    hostname: url.hostname,
    at(path) {
      const [route = '', query] = path.split('?');
      const search = [url.search.slice(1), query].filter(Boolean).join('&');
      const headers = inHeaders.length > 0 ? Object.keys(own) : undefined;
      return {
        path: base + version + encodeURI(route) + (search && `?${search}`),
        recorded: { url: url.origin + shownBase + version + route, headers },
      };
    },
    headers: { 'content-type': 'application/json', ...protocol.headers(key), ...own },
    secrets: new Secrets([key ?? '', ...inHeaders, ...inUrl]),
    keyVariable: keyVariable ?? listOf(variables, 'or'),
  };
}

/** No error here quotes the address, since it may hold a key. */
function addressOf({ address, addressVariable, readAddress = String }: Service, { baseUrl }: Access): URL {
  const set = addressVariable && process.env[addressVariable]?.trim();
  const text = baseUrl ?? (set ? readAddress(set) : address);
  const source = baseUrl === undefined && set ? addressVariable : '--base-url';
  const url = text !== undefined && URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new InputError(`this model needs its server's address in ${source}, such as http://localhost:8000/v1`);
  }
  if (url.username || url.password) {
    throw new InputError(`${source} cannot hold a user or a password. Put the key in the provider's variable.`);
  }
  return url;
}

function headersOf(headers: Record<string, string>): Record<string, string> {
  const entries = Object.entries(headers).map(([name, value]) => {
    if (!/^[\w-]+$/.test(name)) throw new InputError('a header is written "Name: value", with no space in its name.');
    const filled = value.replace(/\$\{(\w+)\}/g, (_, variable: string) => {
      const found = process.env[variable];
      if (!found) throw new InputError(`the header ${name} needs ${variable}, which is not set.`);
      return found;
    });
    return [name.toLowerCase(), headerValue(filled, `the header ${name}`)];
  });
  return Object.fromEntries(entries);
}

function headerValue(text: string, source: string): string {
  if (/[^ -~]/.test(text.trim()))
    throw new InputError(`${source} holds a character that cannot be sent. Set it again.`);
  return text.trim();
}
