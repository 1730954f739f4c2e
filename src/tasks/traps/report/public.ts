import { FAMILY_NAMES } from '../../../../generators/families.js';
import type { Arm, Prompt } from '../../../models/arm.js';
import { builtInDomains } from '../../../puzzles/word/domain.js';
import { STYLES } from '../../../puzzles/word/word.js';
import type { GateOptions } from '../../../scoring/gate.js';
import { warningsAcross } from '../../../scoring/scores.js';
import type { Result } from '../../../scoring/summary.js';
import { type Overview, overviewOf } from './overview.js';
import type { TrapArm, TrapReport } from './report.js';

const WITHHELD = 'withheld';

/** A name may be a command line, a server's address or a path, and any of those may hold a key. */
const PRIVATE_NAMES = [
  /(^|[\s:])exec:/,
  /:\/\//,
  /\blocalhost\b|\b\d{1,3}(\.\d{1,3}){3}\b|\[[\da-f:]+\]/i,
  /[a-z\d]:\d{2,5}(?![\w.-])/i,
  /(^|[\s:=])[~.]*[\\/]/,
  // A relative path, unlike a name such as "org/model", has a file's ending, a backslash or more steps.
  /\.(?:gguf|ggml|safetensors|bin|pth?|ckpt|onnx|llamafile)\b|\\|\/[^\s/]*\//i,
];

/** An overview that can be published. Every format of a public report is made from this alone. */
export function publicOverviewOf(report: TrapReport, options: GateOptions): Overview {
  const overview = overviewOf(renamed(report), options);
  const { steps, unsure } = overview.advice;
  const builtIn = new Set<unknown>([...FAMILY_NAMES, ...STYLES, ...builtInDomains().map(({ name }) => name)]);
  const disclosed = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(disclosed);
    return ['number', 'boolean', 'undefined'].includes(typeof value) || builtIn.has(value) ? value : WITHHELD;
  };
  return {
    ...overview,
    advice: { steps, unsure: unsure && { ...unsure, commands: [] } },
    sets: overview.sets.map((set) => ({
      ...set,
      settings: Object.fromEntries(Object.entries(set.settings).map(([name, value]) => [name, disclosed(value)])),
    })),
    // The names that users give their own families and domains say what the puzzles are about.
    slices: overview.slices.filter(
      ({ by, groups }) => (by !== 'family' && by !== 'domain') || groups.every(({ label }) => builtIn.has(label)),
    ),
  };
}

/** Names are changed before any sentence is made of them. */
function renamed({ arms: given, scores }: TrapReport): TrapReport {
  const models = distinctly([...new Set(given.map(({ arm }) => arm.model))], publicName);
  const publicArms = new Map(given.map((scored) => [scored, publicArm(scored, models.get(scored.arm.model))]));
  const names = distinctly([...publicArms.values()], ({ name }) => name);
  const arms = Array.from(publicArms, ([scored, arm]) => {
    const name = names.get(arm) ?? WITHHELD;
    const samples = scored.samples.map((sample) => ({ ...sample, arm: name }));
    return { ...scored, arm, samples, result: publicResult(scored.result, { ...arm, name }) };
  });
  const results = arms.map(({ result }) => result);
  const warnings = warningsAcross(
    results,
    arms.map(({ run }) => run),
  );
  return { arms, scores: { ...scores, results, warnings, samples: arms.flatMap(({ samples }) => samples) } };
}

/** A name for each, with a number after any that is taken. */
function distinctly<T>(all: T[], nameOf: (each: T) => string): Map<T, string> {
  const taken = new Set<string>();
  return new Map(
    all.map((each) => {
      let name = nameOf(each);
      for (let copy = 2; taken.has(name); copy++) name = `${nameOf(each)}#${copy}`;
      taken.add(name);
      return [each, name];
    }),
  );
}

/** Only what is listed here is kept, so neither a prompt's text nor a deployment's definition is. */
function publicArm({ arm, result: { deployment } }: TrapArm, model = WITHHELD): Arm {
  const { temperature, maxTokens, reasoningEffort, body } = arm.settings;
  const prompt = oneWord(arm.prompt);
  const name = arm.name
    .replace(arm.model, () => model)
    .replace(`+${arm.prompt.name}`, `+${prompt}`)
    .replace(`+${deployment}`, `+${oneWord({ name: deployment })}`);
  return {
    name: isPrivate(name.replace(model, '')) ? model : name,
    model,
    prompt: { name: prompt },
    settings: { temperature, maxTokens, reasoningEffort, body: body && { name: WITHHELD } },
  };
}

function publicResult(result: Result, arm: Arm): Result {
  return {
    ...result,
    arm: arm.name,
    model: arm.model,
    prompt: arm.prompt.name,
    deployment: oneWord({ name: result.deployment }),
    served: result.served.map(publicName),
    judge: result.judge && { ...result.judge, model: publicName(result.judge.model) },
  };
}

/** Other tools label a prompt with its own text, so only a name of one word is kept. */
function oneWord({ name, text }: Prompt): string {
  return /^[\w.-]+$/.test(name) && name !== text ? name : WITHHELD;
}

function publicName(name: string): string {
  if (!isPrivate(name)) return name;
  const provider = /^(exec|compatible|ollama|openai):/.exec(name)?.[0] ?? '';
  return provider + WITHHELD;
}

function isPrivate(name: string): boolean {
  return PRIVATE_NAMES.some((pattern) => pattern.test(name));
}
