import { InputError } from '../../core/errors.js';
import { checkOptions } from '../../io/shape.js';
import { settingsSchema } from '../../models/arm.js';
import { accessSchema } from '../../models/providers/endpoint.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import { readSet } from '../../puzzles/sets/store.js';
import { FIGURES } from '../../scoring/figures.js';
import type { GateOptions } from '../../scoring/gate.js';
import { boundsOf, isTooSmall, unitsIn } from '../../scoring/gate.js';
import type { ModelOptions } from '../arms.js';
import { contendersOf, inDeployments } from '../arms.js';
import type { AskOptions, Prepared } from '../run.js';
import { prepare } from '../run.js';
import { whyTooSmall } from './report/gate.js';
import { TRAPS } from './task.js';
export interface TrapOptions extends ModelOptions, AskOptions, GateOptions {
  /** A file of models, prompts, deployments and temperatures. An option outranks it. */
  experiment?: string;
}

/** `source` is a set, its name, or an experiment file that names one. */
export async function prepareTraps(source: PuzzleSet | string | undefined, options: TrapOptions): Promise<Prepared> {
  const isExperiment = options.experiment === undefined && typeof source === 'string' && /\.ya?ml$/i.test(source);
  const file = isExperiment ? source : options.experiment;
  const { contenders, ...fromFile } =
    file === undefined ? { contenders: contendersOf(options), set: undefined } : await experimentIn(file, options);
  const named = (isExperiment ? undefined : source) ?? fromFile.set;
  if (named === undefined) throw new InputError(`no set is named. Give one${file ? `, or add "set" to ${file}` : ''}.`);
  const set = typeof named === 'string' ? await readSet(named) : named;
  for (const bound of boundsOf(options)) {
    const units = unitsIn(set, FIGURES[bound.figure].on);
    if (isTooSmall(units, bound)) options.onWarning?.(`the gate cannot hold. ${whyTooSmall(units, bound)}`);
  }
  return prepare(TRAPS, contenders, { ...fromFile, ...options, set });
}

async function experimentIn(file: string, options: TrapOptions) {
  if (options.model || options.prompt)
    throw new InputError(`${file} names the models and prompts. Leave out --model and --prompt.`);
  const { readExperiment } = await import('../../runs/experiment.js');
  const shared = { settings: checkOptions(options, settingsSchema), access: checkOptions(options, accessSchema) };
  const { entries, deployments, ...rest } = readExperiment(file, shared);
  return { ...rest, contenders: inDeployments(entries, options.deployment ?? deployments) };
}
