import { dirname, isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { InputError, placed } from '../core/errors.js';
import { withQuotedNumbers } from '../io/cells.js';
import { readDocument } from '../io/document.js';
import { checkShape } from '../io/shape.js';
import { type Arm, armOf, isBaseline, PLAIN, type Prompt, type Settings, settingsSchema } from '../models/arm.js';
import { entryOf, type ModelArms, sharing } from '../models/connect.js';
import { type Access, accessSchema } from '../models/providers/endpoint.js';
import { parseModel } from '../models/providers/services.js';
import { isBuiltInPrompt, loadPrompt } from './prompts.js';
import { pacingSchema } from './runner.js';

const text = z.string().trim().min(1);
const temperature = z.union([z.number().min(0), z.literal('default')], {
  error: 'expected a number of 0 or more, or "default" to send none.',
});

const modelSchema = z.strictObject({
  model: text,
  /** Tells two entries of one model apart. */
  name: text.optional(),
  ...settingsSchema.shape,
  temperature: temperature.optional(),
  ...accessSchema.shape,
});

const experimentSchema = z.strictObject({
  set: text.optional(),
  out: text.optional(),
  models: z
    .array(z.preprocess((model) => (typeof model === 'string' ? { model } : model), withQuotedNumbers(modelSchema)))
    .min(1),
  prompts: z.array(text).min(1).optional(),
  deployments: z.array(text).min(1).optional(),
  temperatures: z.array(temperature).min(1).optional(),
  ...pacingSchema.shape,
});

export interface Experiment extends z.infer<typeof pacingSchema> {
  set?: string;
  out?: string;
  entries: ModelArms[];
  deployments?: string[];
}

/** What the command line gives, for the models that do not say otherwise. */
interface Shared {
  settings: Settings;
  access: Access;
}

/** An arm for each model under each prompt at each temperature. Paths count from the file's own folder. */
export function readExperiment(file: string, shared: Shared): Experiment {
  const found = readDocument(file);
  const {
    set,
    out,
    models,
    prompts: names,
    temperatures,
    ...pacing
  } = checkShape(found, withQuotedNumbers(experimentSchema));
  const beside = (path: string) => (isAbsolute(path) ? path : join(dirname(file), path));
  const prompts = names?.map((name, index) =>
    placed(found.placeOf(['prompts', index]), () => loadPrompt(isBuiltInPrompt(name) ? name : beside(name))),
  );
  for (const [index, { model }] of models.entries()) placed(found.placeOf(['models', index]), () => parseModel(model));
  const accessFor = sharing(
    shared.access,
    models.map(({ model }) => model),
  );
  const entries: ModelArms[] = [];
  for (const [index, given] of models.entries()) {
    placed(found.placeOf(['models', index]), () => {
      const entry = entryFor(given, prompts ?? [PLAIN], temperatures, { ...shared, access: accessFor(given.model) });
      refuseClash(entry, entries);
      entries.push(entry);
    });
  }
  const isBareName = (name: string) => !/[\\/.]/.test(name);
  const deployments = pacing.deployments?.map((name) => (isBareName(name) ? name : beside(name)));
  return {
    ...pacing,
    entries,
    deployments,
    set: set && (isBareName(set) ? set : beside(set)),
    out: out && beside(out),
  };
}

function entryFor(
  given: z.infer<typeof modelSchema>,
  prompts: Prompt[],
  temperatures: z.infer<typeof temperature>[] | undefined,
  shared: Shared,
): ModelArms {
  const { model, name = model, temperature: own, ...rest } = given;
  const settings = { ...shared.settings, ...settingsSchema.parse(rest) };
  // What was given for another server does not follow a model to its own.
  const inherited = given.baseUrl === undefined ? shared.access : { ...shared.access, headers: undefined };
  const access = { ...inherited, ...accessSchema.parse(rest) };
  const varied = own === undefined && !isBaseline(given) ? temperatures : undefined;
  const arms = (varied ?? [own ?? settings.temperature]).flatMap((each) => {
    const sent = each === 'default' ? undefined : each;
    const suffix = varied && sent !== undefined ? `@${sent}` : '';
    const named = (arm: Arm) => ({ ...arm, name: armOf(name, arm.prompt).name + suffix });
    return entryOf(model, prompts, { ...settings, temperature: sent }, access).arms.map(named);
  });
  return { arms, access };
}

function refuseClash(entry: ModelArms, earlier: ModelArms[]): void {
  const names = [...earlier, entry].flatMap(({ arms }) => arms.map(({ name }) => name));
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) {
    throw new InputError(
      `two arms would be called ${repeated}. List each prompt and temperature once, and give a repeated model a "name".`,
    );
  }
  const server = keyedServer(entry);
  if (server && earlier.map(keyedServer).some((other) => other && other !== server)) {
    throw new InputError(
      'COMPATIBLE_API_KEY would go to two servers. Name the variable of this one\'s key in "keyVariable".',
    );
  }
}

/** The server to which an entry sends COMPATIBLE_API_KEY without having asked for it. */
function keyedServer({ arms, access: { baseUrl = '', keyVariable } }: ModelArms): string | undefined {
  const sends = arms[0]?.model.startsWith('compatible:') && !keyVariable && process.env.COMPATIBLE_API_KEY;
  return sends && URL.canParse(baseUrl) ? new URL(baseUrl).origin : undefined;
}
