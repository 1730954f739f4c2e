import { InputError } from '../core/errors.js';
import { listOf } from '../core/text.js';
import { type Arm, armOf, type LiveArm, type Prompt, type Settings } from './arm.js';
import type { Model, Terms } from './model.js';
import { type Access, endpointOf, TIMEOUT_SECONDS } from './providers/endpoint.js';
import { requestOf } from './providers/protocol.js';
import { parseModel } from './providers/services.js';

/** One model on one server, with the arms that use it. */
export interface ModelArms {
  arms: Arm[];
  access: Access;
}

/** The model that `provider:name` stands for. Nothing is sent yet, and only its own provider's code is loaded. */
export async function connect(
  model: string,
  settings: Settings = {},
  access: Access = {},
  terms: Terms = { rpm: access.rpm, price: access.price },
): Promise<Model> {
  const { provider, name, service } = parseModel(model);
  const { timeout = TIMEOUT_SECONDS } = access;
  if (provider === 'baseline') {
    const { baseline } = await import('../../controls/baselines.js');
    baseline(name);
    return { kind: 'baseline' };
  }
  if (!service) {
    const { execModel } = await import('./exec.js');
    return { kind: 'chat', ask: execModel(name, settings, timeout), terms };
  }
  const endpoint = endpointOf(service, name, access);
  const { httpModel } = await import('./providers/http.js');
  return { kind: 'chat', ...httpModel(name, settings, service, endpoint, timeout), terms, server: endpoint.origin };
}

export async function connectEntries(entries: ModelArms[]): Promise<LiveArm[]> {
  const live: LiveArm[] = [];
  for (const { arms, access } of entries) {
    const terms = { rpm: access.rpm, price: access.price };
    for (const arm of arms) live.push({ arm, model: await connect(arm.model, arm.settings, access, terms) });
  }
  return live;
}

/** An arm for each model under each prompt. */
export function connectArms(models: string[], prompts: Prompt[], settings?: Settings, access?: Access) {
  return connectEntries(entriesFor(models, prompts, settings, access));
}

/** Models that are all given the same options. */
export function entriesFor(
  models: string[],
  prompts: Prompt[],
  settings: Settings = {},
  access: Access = {},
): ModelArms[] {
  const accessFor = sharing(access, models);
  return models.map((model) => entryOf(model, prompts, settings, accessFor(model)));
}

export function entryOf(model: string, prompts: Prompt[], settings: Settings, access: Access): ModelArms {
  const { provider, name, service } = parseModel(model);
  if (service) {
    const reserved = [
      ...service.protocol.messageFields,
      'model',
      ...(settings.body?.stream === false ? [] : ['stream']),
    ];
    const taken = reserved.find((field) => settings.body?.[field] !== undefined);
    if (taken) throw new InputError(`the body cannot set "${taken}", which is trapset's to set. Leave it out.`);
    // Settings that the protocol cannot express are refused here, before any call.
    requestOf(service.protocol, name, [], settings);
  }
  const own = { ...settings, stdin: provider === 'exec' && settings.stdin === 'messages' ? settings.stdin : undefined };
  const price = provider === 'baseline' ? undefined : access.price;
  return { arms: prompts.map((prompt) => ({ ...armOf(model, prompt, own), price })), access };
}

/** One address or header for several providers would hand one's key to another, so it must be clear whose it is. */
export function sharing(access: Access, models: string[]): (model: string) => Access {
  const served = models.map(parseModel).filter(({ service }) => service);
  const providers = new Set(served.map(({ provider }) => `${provider.replace('-responses', '')}:`));
  if (providers.size <= 1) return () => access;
  const unclear = Object.keys(access.headers ?? {}).length > 0 || access.keyVariable !== undefined;
  if (unclear || (access.baseUrl !== undefined && !providers.has('compatible:'))) {
    const cause = `one ${unclear ? '--header' : '--base-url'} cannot serve ${listOf([...providers])}, since a key could reach the wrong server.`;
    const variables = unclear ? '' : ', or set variables such as OPENAI_BASE_URL';
    throw new InputError(`${cause} Give each model its own in an experiment file${variables}.`);
  }
  return (model) => (model.startsWith('compatible:') ? access : { ...access, baseUrl: undefined });
}
