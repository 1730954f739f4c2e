import { InputError } from '../core/errors.js';
import { counted } from '../core/text.js';
import type { Writer } from '../puzzles/restate/workflows.js';
import { DEFAULTS } from '../runs/runner.js';
import { asking } from '../scoring/judge/judge.js';
import type { Rewording } from '../studies/own-sets.js';
import { connectModels, type ModelFlags } from './models.js';
import { EXIT, type Exit, note } from './output.js';

/** The one model that restates or words rules for a command. */
export async function connectWriter(options: ModelFlags, signal: AbortSignal): Promise<Writer> {
  if (options.budget !== undefined) throw new InputError('--budget is for tested models. Leave it out.');
  const [live, another] = options.model ? (await connectModels(options)).arms : [];
  if (!live || another || live.model.kind === 'baseline') {
    throw new InputError('this needs one language model to read and write rules, as in --model openai:MODEL.');
  }
  const name = live.arm.model;
  return { name, ask: asking({ name, model: live.model }, options.retries ?? DEFAULTS.retries, signal).ask };
}

export function describeRewording({ asked, accepted }: Rewording): string {
  const rest = accepted < asked ? ' The rest keep their first sentences.' : '';
  return `The model's words for ${accepted} of ${counted(asked, 'rule')} were read back as the same logic.${rest}`;
}

/** Says what part of the work failed, if any did. */
export function exitAfter(failure: string | undefined, otherwise: Exit = EXIT.done): Exit {
  if (failure === undefined) return otherwise;
  note(`error: ${failure}`);
  return EXIT.incomplete;
}
