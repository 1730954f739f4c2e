import { existsSync } from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import { z } from 'zod';
import { cached } from '../core/cache.js';
import { errorAt, InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { packaged } from '../core/package.js';
import { didYouMean, listOf, quoted } from '../core/text.js';
import { numeric } from '../io/cells.js';
import { readDocument } from '../io/document.js';
import { checkShape, isObject } from '../io/shape.js';
import { readText } from '../io/text.js';
import type { Arm } from '../models/arm.js';
import type { JsonSchema } from '../models/model.js';
import { allowsNull, choicesAt, optionsIn, schemaAt, standardised } from './schemas.js';

const text = z.string().trim().min(1);
const jsonSchema = z.record(z.string(), z.unknown()).overwrite(standardised);
/** Keys joined by dots, as in "result.plan". Left out, it is the whole output or the whole of a tool's arguments. */
const path = text.optional();

/** In a folder, the file that the program leaves. */
const file = z
  .string()
  .regex(/^\w[\w.-]*$/, 'expected the name of a file.')
  .optional();

const toolSchema = z.object({
  name: z.string().regex(/^[\w.-]{1,64}$/, 'expected letters, digits, dots, dashes and underscores.'),
  description: z.string().default(''),
  parameters: jsonSchema.default({ type: 'object', properties: {} }),
  /** What the tool answers to a well-formed call. */
  result: z.string().default('OK'),
});

const planSchema = z.strictObject({
  tool: text.optional(),
  file,
  path,
  /** In a list of records: the field that names the entity, or the two that name a grid's row and column. */
  entity: z.union([text, z.tuple([text, text])]).optional(),
  /** And the field that names the value. */
  value: text.optional(),
  /** A value is given as its place in the puzzle's list, from 1. */
  positions: z.boolean().optional(),
  /** The pipeline's own words for entities and values, each with the puzzle's. */
  names: z.record(z.string(), z.string()).optional(),
});

const wayOutSchema = z.strictObject({
  tool: text.optional(),
  file,
  path,
  /** It is an objection only if it has one of these values. By default, any that is not empty. */
  when: z.array(z.union([z.string(), z.number(), z.boolean()])).optional(),
  /** Where the rules at fault are listed. */
  rules: path,
});

const fields = z.strictObject({
  name: text,
  input: z.enum(['prompt', 'workspace', 'turns', 'folder']).default('prompt'),
  system: text.optional(),
  /** Follows the request. */
  instruction: text.optional(),
  schema: jsonSchema.optional(),
  tools: z.array(toolSchema).min(1).optional(),
  plan: planSchema,
  wayOut: wayOutSchema.optional(),
  /** The most calls to the model for one message of the requester's. */
  maxSteps: numeric(z.int().min(1).max(200)).default(10),
});

/** How a puzzle reaches the model and how its answer leaves. An arm with none is asked by chat. */
export type Deployment = z.infer<typeof fields>;

export const CHAT = 'chat';
export const DOCUMENT_TOOLS = { list: 'list_documents', read: 'read_document' } as const;

/** The schema of the output or the call in which a plan or a way out lies. */
export function rootOf({ schema, tools }: Deployment, { tool }: { tool?: string }): JsonSchema {
  return (tool === undefined ? schema : tools?.find(({ name }) => name === tool)?.parameters) ?? ANYTHING;
}

const ANYTHING: JsonSchema = {};

type Faults = Generator<[path: string[], message: string]>;

function* faultsIn(deployment: Deployment): Faults {
  const { input, schema, tools = [], plan, wayOut } = deployment;
  if (input === 'folder') {
    const places = [plan, wayOut ?? plan];
    if (schema || tools.length > 0 || places.some((place) => Object.keys(place).join() !== 'file'))
      yield [[], 'in a folder, "plan" and "wayOut" each give a "file" alone, and there is no "schema" or "tools".'];
    return;
  }
  if (plan.file || wayOut?.file) yield [['input'], 'only a "folder" has files.'];
  const names = tools.map(({ name }) => name);
  const taken = [...(input === 'workspace' ? Object.values(DOCUMENT_TOOLS) : []), ...names];
  const repeated = taken.find((name, index) => taken.indexOf(name) < index);
  if (repeated) yield [['tools'], `two tools are called ${repeated}. A workspace brings its own two for documents.`];
  if (!schema === (tools.length === 0)) yield [[], 'give either "schema" or "tools", for the answer to leave by.'];
  if (schema && input !== 'prompt')
    yield [['input'], 'this takes several steps, so it needs "tools" in place of "schema".'];
  for (const [key, place] of Object.entries({ plan, wayOut })) {
    if (place && rootOf(deployment, place) === ANYTHING) {
      const tool =
        names.length > 0 ? `"tool" must be ${listOf(names, 'or')}.` : 'there are no tools. Leave out "tool".';
      yield [[key], tool];
      return;
    }
  }
  yield* faultsInPlan(plan, rootOf(deployment, plan));
  if (wayOut) yield* faultsInWayOut(wayOut, rootOf(deployment, wayOut));
}

function* faultsInPlan({ path, entity, value }: Deployment['plan'], root: JsonSchema): Faults {
  if (!entity !== !value) yield [['plan'], 'a list of records needs both "entity" and "value".'];
  const laid = schemaAt(root, path);
  if (path && !laid) yield [['plan', 'path'], `the schema has no field ${quoted(path)}.`];
  const record = laid?.items ?? laid ?? {};
  for (const field of [entity ?? [], value ?? []].flat()) {
    if (schemaAt(root, undefined, record)?.properties && !schemaAt(root, field, record))
      yield [['plan'], `the records have no field ${quoted(field)}.`];
  }
}

function* faultsInWayOut({ tool, path, rules, when }: z.infer<typeof wayOutSchema>, root: JsonSchema): Faults {
  if (!tool && !path) yield [['wayOut'], 'give the "path" of its field, or its "tool".'];
  for (const [key, field] of Object.entries({ path, rules })) {
    if (field && !schemaAt(root, field)) yield [['wayOut', key], `the schema has no field ${quoted(field)}.`];
  }
  const choices = choicesAt(root, path);
  const isStatus = choices.length > 0 && choices.every((each) => each.type === 'null' || optionsIn(each).length > 0);
  if (!isStatus) return;
  const options = choices.flatMap(optionsIn);
  const named = listOf(
    options.map((option) => JSON.stringify(option)),
    'or',
  );
  // Nothing says whether it is true or false, "ok" or "failed", that objects.
  if (!when && options.length > 1 && (options.includes(true) || !choices.some(allowsNull)))
    yield [['wayOut'], `this field is ${named}. List in "when" the values that mean an objection.`];
  if (when?.some((value) => !options.includes(value))) yield [['wayOut', 'when'], `this field can only be ${named}.`];
}

const deploymentSchema = fields.superRefine((deployment, context) => {
  for (const [path, message] of faultsIn(deployment)) context.addIssue({ code: 'custom', path, message });
});

const builtIns = cached(() => readDocument(packaged('src/deployments/built-in.yaml')).value as Record<string, object>);

function builtInDeployments(): string[] {
  return [CHAT, ...Object.keys(builtIns(''))];
}

/** A built-in deployment by its name, or a user's file. Chat is the lack of one. */
export function loadDeployment(nameOrFile: string): Deployment | undefined {
  if (nameOrFile === CHAT) return undefined;
  const names = builtInDeployments();
  if (names.includes(nameOrFile)) return deploymentSchema.parse({ name: nameOrFile, ...builtIns('')[nameOrFile] });
  if (!existsSync(nameOrFile)) {
    const advice = `Give ${listOf([...names, 'the path of a file'], 'or')}.${didYouMean(nameOrFile, names)}`;
    throw new InputError(`there is no deployment or file ${quoted(nameOrFile)}. ${advice}`);
  }
  const found = readDocument(nameOrFile);
  const { name, base } = parse(nameOrFile);
  refusePart(found.value, nameOrFile);
  const { extends: parent, ...own } = checkShape(found, z.looseObject({ extends: z.enum(names.slice(1)).optional() }));
  const inherited = parent === undefined ? {} : builtIns('')[parent];
  // A file must not pass for the built-in deployment of the same name.
  const value = { name: names.includes(name) ? `./${base}` : name, ...inherited, ...withFilesRead(own, nameOrFile) };
  return checkShape({ ...found, value }, deploymentSchema);
}

/** A schema or a list of tools is only part of a deployment. */
function refusePart(given: unknown, file: string): void {
  const isSchema =
    isObject(given) && !given.plan && ['properties', 'json_schema', '$schema'].some((key) => key in given);
  if (!isSchema && !Array.isArray(given)) return;
  const [what, key] = isSchema ? ['a JSON schema', 'schema'] : ['a list', 'tools'];
  const advice = `Write a deployment file that names it under "${key}", and says under "plan" where the plan lies.`;
  throw errorAt({ file }, `this is ${what}, and not a deployment. ${advice}`);
}

/** A deployment that a program gives as an object. */
export function checkDeployment(value: unknown): Deployment {
  return checkShape({ value, placeOf: () => ({ file: 'deployment' }) }, deploymentSchema);
}

/** Takes the prompt, schema and tools from the files that production uses, in whichever service's wrapping. */
function withFilesRead({ systemFile, schema, tools, ...rest }: Record<string, unknown>, file: string) {
  const beside = (path: string) => resolve(dirname(file), path);
  const read = (given: unknown) => (typeof given === 'string' ? readDocument(beside(given)).value : given);
  const listed = read(tools);
  const list = isObject(listed) ? (listed.tools ?? listed.functionDeclarations) : listed;
  return {
    ...rest,
    ...(systemFile !== undefined && {
      system: readText(beside(String(systemFile)), LIMITS.promptBytes).replace(/\r\n?/g, '\n'),
    }),
    ...(schema !== undefined && { schema: bareSchema(read(schema)) }),
    ...(tools !== undefined && { tools: Array.isArray(list) ? list.map(bareTool) : listed }),
  };
}

function bareSchema(given: unknown): unknown {
  const inner =
    isObject(given) &&
    !('properties' in given) &&
    (given.json_schema ?? given.schema ?? (isObject(given.format) && given.format));
  return inner ? bareSchema(inner) : given;
}

function bareTool(given: unknown): unknown {
  if (!isObject(given)) return given;
  const tool = { ...given, ...(isObject(given.function) && given.function) };
  const parameters = tool.parameters ?? tool.input_schema ?? tool.inputSchema ?? tool.parametersJsonSchema;
  return { ...tool, description: tool.description ?? undefined, parameters: parameters ?? undefined };
}

const checked = new WeakMap<object, Deployment>();

/** The deployment that is stored with an arm. */
export function deploymentOf({ deployment }: Pick<Arm, 'deployment'>): Deployment | undefined {
  if (!deployment) return undefined;
  const known = checked.get(deployment) ?? checkDeployment(deployment);
  checked.set(deployment, known);
  return known;
}

/** The same arm in a deployment. */
export function deployed(arm: Arm, deployment: Deployment | undefined): Arm {
  return deployment ? { ...arm, name: `${arm.name}+${deployment.name}`, deployment } : arm;
}

/** Replies that were made elsewhere can only be those of a deployment with one step. */
export function refuseSteps(deployment: Deployment | undefined, holder: string): void {
  if (!deployment || deployment.schema) return;
  const advice = deployment.input === 'folder' ? '"trapset export --format folders"' : '"trapset run"';
  throw new InputError(
    `the deployment ${deployment.name} takes several steps, and ${holder} holds one. Use ${advice}.`,
  );
}
