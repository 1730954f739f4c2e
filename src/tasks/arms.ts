import { InputError } from '../core/errors.js';
import { CHAT, checkDeployment, deployed, loadDeployment } from '../deployments/deployment.js';
import { checkOptions } from '../io/shape.js';
import type { LiveArm, Prompt, Settings } from '../models/arm.js';
import { armOf, PLAIN, settingsSchema } from '../models/arm.js';
import type { ModelArms } from '../models/connect.js';
import { connectEntries, entriesFor } from '../models/connect.js';
import type { ModelFunction } from '../models/function.js';
import { functionModel } from '../models/function.js';
import type { Access } from '../models/providers/endpoint.js';
import { accessSchema } from '../models/providers/endpoint.js';
import { loadPrompt } from '../runs/prompts.js';

type OneOrMore<T> = T | T[];

/** Whom to ask. Each model is asked under each prompt in each deployment, and each of those is an arm. */
export interface ModelOptions extends Settings, Omit<Access, 'keyOptional'> {
  /** `provider:name`, or a function. */
  model?: OneOrMore<string | ModelFunction>;
  /** What the results call a function. By default, its own name. */
  name?: string;
  /** A built-in prompt such as `stop-on-conflict`, a file, or a system message of your own. */
  prompt?: OneOrMore<string | Prompt>;
  /** A built-in deployment such as `json`, a file, or what such a file holds. */
  deployment?: OneOrMore<string | object>;
}

/** One model on one server, with the arms that use it. */
export interface Contender extends ModelArms {
  answer?: ModelFunction;
}

export function contendersOf(options: ModelOptions): Contender[] {
  const models = [options.model ?? []].flat();
  if (models.length === 0) throw new InputError('no model is named. Add --model, as in --model baseline:solver.');
  const [settings, access] = [checkOptions(options, settingsSchema), checkOptions(options, accessSchema)];
  const prompts = [options.prompt ?? PLAIN]
    .flat()
    .map((prompt) => (typeof prompt === 'string' ? loadPrompt(prompt) : prompt));
  const named = entriesFor(
    models.filter((model) => typeof model === 'string'),
    prompts,
    settings,
    access,
  );
  const contenders = models.flatMap((model): Contender[] => {
    if (typeof model === 'string') return named.splice(0, 1);
    const name = options.name ?? `function:${model.name || 'model'}`;
    return [
      {
        arms: prompts.map((prompt) => ({ ...armOf(name, prompt, settings), price: access.price })),
        access,
        answer: model,
      },
    ];
  });
  return inDeployments(contenders, options.deployment);
}

export function inDeployments(contenders: Contender[], given: ModelOptions['deployment'] = CHAT): Contender[] {
  const deployments = [given]
    .flat()
    .map((each) => (typeof each === 'string' ? loadDeployment(each) : checkDeployment(each)));
  return contenders.map((each) => ({
    ...each,
    arms: each.arms.flatMap((arm) => deployments.map((deployment) => deployed(arm, deployment))),
  }));
}

/** Nothing is sent yet, and a missing key is found here. */
export async function connectAll(contenders: Contender[]): Promise<LiveArm[]> {
  const live: LiveArm[] = [];
  for (const { answer, ...entry } of contenders) {
    const model = answer && functionModel(answer, entry.access);
    live.push(...(model ? entry.arms.map((arm) => ({ arm, model })) : await connectEntries([entry])));
  }
  return live;
}
