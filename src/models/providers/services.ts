import { InputError } from '../../core/errors.js';
import { didYouMean, listOf, quoted } from '../../core/text.js';
import { anthropic } from './anthropic.js';
import { compatible, openai, openrouter } from './chat-completions.js';
import { gemini } from './gemini.js';
import { ollama, ollamaAddress } from './ollama.js';
import type { Protocol } from './protocol.js';
import { responses } from './responses.js';

/** A provider that is reached over HTTP. */
export interface Service {
  protocol: Protocol;
  /** It may send a call on to the Responses API. */
  offersResponses?: boolean;
  address?: string;
  /** The variable that overrides the address, and how to read it if it need not be a URL. */
  addressVariable?: string;
  readAddress?(text: string): string;
  /** The first that is set holds the key. */
  keyVariables: string[];
  keyOptional?: boolean;
}

const OPENAI = {
  address: 'https://api.openai.com/v1',
  addressVariable: 'OPENAI_BASE_URL',
  keyVariables: ['OPENAI_API_KEY'],
};

/** Known to have no chat completions. A batch file cannot wait to be told so. */
const RESPONSES_ONLY = /^(?:(?:gpt-[\d.]+|o\d(?:-mini)?)-(?:pro|codex|deep-research)|codex-|computer-use-)/;

const SERVICES = new Map<string, Service>(
  Object.entries({
    openai: { ...OPENAI, protocol: openai, offersResponses: true },
    'openai-responses': { ...OPENAI, protocol: responses },
    anthropic: {
      protocol: anthropic,
      address: 'https://api.anthropic.com',
      addressVariable: 'ANTHROPIC_BASE_URL',
      keyVariables: ['ANTHROPIC_API_KEY'],
    },
    google: {
      protocol: gemini,
      address: 'https://generativelanguage.googleapis.com',
      addressVariable: 'GOOGLE_GEMINI_BASE_URL',
      keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
    },
    openrouter: {
      protocol: openrouter,
      address: 'https://openrouter.ai/api/v1',
      addressVariable: 'OPENROUTER_BASE_URL',
      keyVariables: ['OPENROUTER_API_KEY'],
    },
    ollama: {
      protocol: ollama,
      address: 'http://127.0.0.1:11434',
      addressVariable: 'OLLAMA_HOST',
      readAddress: ollamaAddress,
      keyVariables: ['OLLAMA_API_KEY'],
      keyOptional: true,
    },
    compatible: { protocol: compatible, keyVariables: ['COMPATIBLE_API_KEY'], keyOptional: true },
  }),
);

const PROVIDERS = [...SERVICES.keys(), 'exec', 'baseline'];

/** Takes `provider:name` apart. Programs and baselines have no service. */
export function parseModel(model: string): { provider: string; name: string; service?: Service } {
  const [, provider = '', name = ''] = /^([^:]+):(.*\S.*)$/s.exec(model) ?? [];
  if (provider === 'openai' && RESPONSES_ONLY.test(name)) return parseModel(`openai-responses:${name}`);
  if (PROVIDERS.includes(provider)) return { provider, name, service: SERVICES.get(provider) };
  const advice = `Write provider:name, where the provider is ${listOf(PROVIDERS, 'or')}.`;
  throw new InputError(`${quoted(model)} is not a model. ${advice}${provider && didYouMean(provider, PROVIDERS)}`);
}
