import { baseline } from '../../../controls/baselines.js';
import { InputError } from '../../common/errors.js';
import { didYouMean, listOf, quoted } from '../../common/text.js';
import { armOf, type LiveArm, type Prompt, type Settings } from '../arm.js';
import type { Model } from '../model.js';
import { chatCompletions } from './chat-completions.js';

/** How to reach a service. Unlike an arm's settings, this may change while a run is under way. */
export interface Access {
  baseUrl?: string;
}

type Provider = (name: string, settings: Settings, access: Access) => Promise<Model>;

const PROVIDERS: Record<string, Provider> = {
  async compatible(name, settings, { baseUrl }) {
    const keyVariable = 'COMPATIBLE_API_KEY';
    const endpoint = { protocol: chatCompletions, baseUrl: parseBaseUrl(baseUrl), key: keyIn(keyVariable) };
    const { httpModel } = await import('./http.js');
    return httpModel(name, settings, { ...endpoint, keyVariable });
  },
  baseline: async (name) => ({ kind: 'baseline', answer: baseline(name) }),
};

/** The model that `provider:name` stands for. Nothing is sent yet. */
export async function connect(model: string, settings: Settings = {}, access: Access = {}): Promise<Model> {
  const [, provider = '', name = ''] = /^([^:]+):(.+)$/s.exec(model) ?? [];
  const open = Object.hasOwn(PROVIDERS, provider) ? PROVIDERS[provider] : undefined;
  if (open) return open(name, settings, access);
  const known = Object.keys(PROVIDERS);
  const cure = `Write provider:name, where the provider is ${listOf(known, 'or')}.`;
  throw new InputError(`${quoted(model)} is not a model. ${cure}${provider && didYouMean(provider, known)}`);
}

/** An arm for each model under each prompt. */
export async function connectArms(
  models: string[],
  prompts: Prompt[],
  settings: Settings = {},
  access: Access = {},
): Promise<LiveArm[]> {
  const arms: LiveArm[] = [];
  for (const name of models) {
    const model = await connect(name, settings, access);
    arms.push(...prompts.map((prompt) => ({ arm: armOf(name, prompt, settings), model })));
  }
  return arms;
}

function parseBaseUrl(text: string | undefined): URL {
  const url = text !== undefined && URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new InputError("this model needs its server's address, such as --base-url http://localhost:8000/v1");
  }
  if (url.username || url.password) {
    throw new InputError("--base-url cannot hold a user or a password. Put the key in the provider's variable.");
  }
  return url;
}

function keyIn(variable: string): string | undefined {
  const key = process.env[variable]?.trim();
  if (key && /[^ -~]/.test(key)) throw new InputError(`${variable} holds a character that no key has. Set it again.`);
  return key || undefined;
}
