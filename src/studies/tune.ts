import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { at, groupBy, sum } from '../core/lists.js';
import { derive } from '../core/random.js';
import { counted, listOf, quoted } from '../core/text.js';
import { CHAT, deployed, deploymentOf } from '../deployments/deployment.js';
import { writeWhole } from '../io/write.js';
import { armOf, isBaseline, PLAIN, type Prompt } from '../models/arm.js';
import type { ModelFunction } from '../models/function.js';
import { type PuzzleSet, readSet } from '../puzzles/sets/store.js';
import { digestOf } from '../runs/manifest.js';
import { loadPrompt, PROMPT_FAMILY } from '../runs/prompts.js';
import { DEFAULTS } from '../runs/runner.js';
import { type Contender, contendersOf, inDeployments } from '../tasks/arms.js';
import { TRAPS } from '../tasks/traps/task.js';
import { type Candidate, diffOf, FILES, filesOf, SENTENCE, sizeOfChange, waysOut, withAddition } from './candidates.js';
import { describeWork, type StudyForecast, times, total, workAnItem } from './forecast.js';
import { USUAL } from './plan.js';
import { proposalsIn, requestsFrom, THROWAWAY_PAIRS } from './propose.js';
import { select } from './selection.js';
import { split } from './split.js';
import { runStage, stageFolder, stageSet, withPacksRead } from './stages.js';
import type { Study } from './study.js';
import { type Tuned, tuneBlocks } from './tune-text.js';
import { planTuning, type Source, type TuningPlan } from './tuning-plan.js';
import type { Aim } from './verdict.js';
import { knobsIn, type StudyOptions, startStudy, writePage } from './workflow.js';

export const AIM_NAMES = ['catch', 'ship'] as const;

/** `prompt` names candidates. The first `deployment` is the user's own, and any others are candidates. */
export interface TuneOptions extends StudyOptions {
  /** The puzzles to choose on, or their set's name. By default, fresh ones. */
  set?: PuzzleSet | string;
  /** The prompt to beat, to which every candidate is added. By default, none. */
  base?: string | Prompt;
  /** False leaves out the built-in prompts. */
  builtIn?: boolean;
  /** Candidates to leave out, by name. */
  skip?: string[];
  /** A model that writes more candidates. */
  propose?: string | ModelFunction;
  /** To catch more traps, or to ship fewer. By default `ship` with a deployment, and otherwise `catch`. */
  aim?: (typeof AIM_NAMES)[number];
  /** The budget for controls with a false alarm or no answer. */
  maxFalseAlarm?: number;
  /** The gain that the confirmation is sized for, unless `pairs` gives its size. */
  difference?: number;
  pairs?: number;
}

/** All that a tuning may ask, of whom. Nothing has been sent or written. */
interface PreparedTuning {
  tested: Contender;
  proposer?: Contender;
  base: Candidate;
  candidates: Candidate[];
  aim: Aim;
  plan: TuningPlan;
  /** All that shapes the choice. It is fixed, or a second try could be confirmed on puzzles that the first has seen. */
  settings: Study['settings'];
  forecast: StudyForecast & { stages: TuningPlan['asked']; candidates: Tuned['candidates'] };
  outline: string;
}

export async function prepareTuning(options: TuneOptions): Promise<PreparedTuning> {
  const { maxFalseAlarm = USUAL.maxFalseAlarm, difference = USUAL.difference, runs = DEFAULTS.runs } = options;
  const { tested, proposer } = modelsOf(options);
  const deployments = at(inDeployments([tested], options.deployment), 0).arms.map(deploymentOf);
  const [deployment, ...others] = deployments;
  const prompt = promptOf(options.base ?? PLAIN);
  const base = { name: deployment && !prompt.text ? deployment.name : prompt.name, prompt, deployment };
  const prompts = distinct(
    [[options.prompt ?? []].flat().map(promptOf), options.builtIn === false ? [] : PROMPT_FAMILY].flat(),
  );
  const offered = [
    ...distinct([...(deployment ? [SENTENCE] : []), ...prompts]).map((each) => withAddition(base, each)),
    ...waysOut(base),
    ...others.map((other) => ({ name: other?.name ?? CHAT, prompt, deployment: other })),
  ];
  const candidates = without(offered, options.skip);
  const usual = deployment ? 'ship' : 'catch';
  const aim = `${options.aim ?? usual}Rate` as const;
  refuseUnfit(base, candidates, proposer !== undefined);

  const set = typeof options.set === 'string' ? await readSet(options.set) : options.set;
  const plan = planTuning({
    ...{ set, maxFalseAlarm, difference, runs, pairs: options.pairs, knobs: withPacksRead(knobsIn(options)) },
    ...{ candidates: candidates.length, proposing: proposer !== undefined },
  });
  for (const warning of plan.warnings) options.onWarning?.(warning);
  const settings = {
    ...plan.settings,
    ...(!set && { domain: options.domain }),
    ...{ model: [modelOf(tested)], propose: proposer && modelOf(proposer), prompts, maxFalseAlarm, runs },
    ...{ pairs: plan.controls, set: set && digestOf(set), base: prompt.text && prompt },
    skip: options.skip,
    deployments: deployments.some(Boolean) ? deployments : undefined,
    aim: aim === `${usual}Rate` ? undefined : aim,
  };
  const prepared = { tested, proposer, base, candidates, aim, plan, settings };
  return { ...prepared, ...(await forecastOf(prepared, options)) };
}

/** Finds the best change to a setup within a budget of controls turned away, and confirms it on other puzzles. */
export async function tune(options: TuneOptions): Promise<Tuned> {
  const prepared = await prepareTuning(options);
  const { tested, proposer, base, aim, plan } = prepared;
  const study = await startStudy('tune', prepared.settings, proposer ? [tested, proposer] : [tested], options);
  options.onNote?.(prepared.outline);
  const proposed = proposer ? await proposals(study, proposer, prepared, options) : [];
  const known = new Set(prepared.candidates.map(({ prompt }) => prompt.text));
  const added = distinct(proposed).map((each) => withAddition(base, each));
  const candidates = [...prepared.candidates, ...added.filter(({ prompt }) => !known.has(prompt.text))].map((each) => ({
    ...each,
    size: base.deployment && sizeOfChange(base, each),
  }));

  async function ask(stage: string, setups: Candidate[], set: PuzzleSet, { items } = set) {
    const out = stageFolder(study, stage);
    const onProgress = (done: number, all: number, what: string) =>
      options.onProgress?.(done, all, `${what} the ${stage}`);
    const asked = [asking(tested, [base, ...setups])];
    return (await runStage(study, TRAPS, asked, { ...options, set, items, out, onProgress })).samples;
  }
  const forChoosing = await puzzlesOf(study, 'selection', plan.selection, plan, options);
  const { winner, ...found } = await select(
    base.name,
    candidates,
    { ...plan, aim },
    {
      select: (setups, share) => ask('selection', setups, forChoosing, split(forChoosing, share)[0]),
      confirm: async (setup) =>
        ask('confirmation', [setup], await puzzlesOf(study, 'confirmation', plan.confirmation, plan, options)),
    },
  );

  const tuned: Tuned = {
    model: modelOf(tested),
    aim,
    winner: winner && summaryOf(winner),
    file: writeOrRemove(study, 'prompt', winner),
    deploymentFile: writeOrRemove(study, 'deployment', winner),
    diff: winner && diffOf(base, winner),
    maxFalseAlarm: plan.maxFalseAlarm,
    wayOut: !base.deployment || 'wayOut' in base.deployment,
    ...found,
    candidates: candidates.map(summaryOf),
  };
  await writePage(`Tuning for ${tuned.model}`, tuneBlocks(tuned), options);
  return tuned;
}

/** The tested model and any proposer are set up together, so that neither is handed the other's address. */
function modelsOf(options: TuneOptions): Pick<PreparedTuning, 'tested' | 'proposer'> {
  const { propose } = options;
  const models = [options.model ?? []].flat();
  if (models.length > 1) throw new InputError('a prompt is tuned for one model. Give --model one.');
  if (typeof propose === 'string' && isBaseline({ model: propose }))
    throw new InputError('a baseline cannot write. Give --propose a model.');
  const model = propose && models.length > 0 ? [...models, propose] : models;
  const contenders = contendersOf({ ...options, model, prompt: undefined, deployment: undefined });
  return { tested: at(contenders, 0), proposer: contenders[1] };
}

const modelOf = ({ arms }: Contender) => at(arms, 0).model;
const promptOf = (given: string | Prompt) => (typeof given === 'string' ? loadPrompt(given) : given);
const summaryOf = ({ name, prompt, deployment }: Candidate) => ({ name, text: prompt.text, deployment });

/** The model with an arm for each setup. */
function asking(tested: Contender, setups: Candidate[]): Contender {
  const arm = at(tested.arms, 0);
  const arms = setups.map(({ prompt, deployment }) =>
    deployed({ ...arm, ...armOf(arm.model, prompt, arm.settings) }, deployment),
  );
  return { ...tested, arms };
}

/** Each text once. The plain prompt has none, and is no candidate. */
function distinct(prompts: Prompt[]): Prompt[] {
  return prompts.filter(({ text }, index) => text && prompts.findIndex((other) => other.text === text) === index);
}

/** To skip a change to the pipeline is also to skip it with a sentence added. */
function without(candidates: Candidate[], skip: string[] = []): Candidate[] {
  const names = candidates.map(({ name }) => name);
  const unknown = skip.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new InputError(`there is no candidate ${quoted(unknown)} to skip. There are ${listOf(names)}.`);
  return candidates.filter(({ name }) => !skip.some((each) => [each, `${each}+${SENTENCE.name}`].includes(name)));
}

function refuseUnfit(base: Candidate, candidates: Candidate[], proposing: boolean): void {
  if (candidates.length === 0 && !proposing) throw new InputError('there is no candidate. Add --prompt FILE.');
  for (const [name, { length }] of groupBy([base, ...candidates], (each) => each.name)) {
    if (length > 1 || (proposing && /^proposed-\d$/.test(name)))
      throw new InputError(
        `two of the prompts and deployments would have the name ${name}. Rename a file, or leave one out.`,
      );
  }
}

async function forecastOf(
  { tested, base, candidates, plan }: Omit<PreparedTuning, 'forecast' | 'outline'>,
  options: TuneOptions,
): Promise<Pick<PreparedTuning, 'forecast' | 'outline'>> {
  const { asked, selection, confirmation } = plan;
  const { arms } = asking(tested, [base, ...candidates]);
  const each = await workAnItem(typeof selection === 'number' ? plan.settings : selection, arms, options);
  // Any candidate may last to the end, so each puzzle is counted at the dearest.
  const dearest = {
    calls: Math.max(...each.map(({ calls }) => calls)),
    cost: total(each).cost && Math.max(...each.map(({ cost }) => cost ?? 0)),
  };
  const callsOf = (stage: keyof typeof asked) => Math.round(asked[stage] * dearest.calls);
  const stages = {
    proposing: callsOf('proposing'),
    selection: callsOf('selection'),
    confirmation: callsOf('confirmation'),
  };
  const work = { ...times(dearest, sum(Object.values(asked))), calls: sum(Object.values(stages)) };
  const puzzles =
    typeof confirmation === 'number'
      ? counted(confirmation, 'fresh pair')
      : counted(confirmation.items.length, 'held-out item');
  const [choosing, confirming] = [stages.selection, stages.confirmation].map((calls) => calls.toLocaleString('en-US'));
  const proposing = stages.proposing > 0 ? `${stages.proposing} for proposals, ` : '';
  const judgeCalls = options.judge ? sum(Object.values(asked)) : undefined;
  return {
    forecast: { ...work, judgeCalls, stages, candidates: candidates.map(summaryOf) },
    outline: `The tuning makes ${describeWork(work, arms)}: ${proposing}${choosing} to choose a candidate, and ${confirming} to confirm it on ${puzzles}.`,
  };
}

async function puzzlesOf(study: Study, stage: string, source: Source, { settings }: TuningPlan, options: TuneOptions) {
  if (typeof source !== 'number') return source;
  const seed = derive(study.seed, stage).slice(0, 32);
  return stageSet(stageFolder(study, stage), { ...settings, traps: source, controls: source, seed }, options);
}

/** The proposer sees puzzles that are made for it and used for nothing else. */
async function proposals(
  study: Study,
  proposer: Contender,
  { tested, base, plan }: PreparedTuning,
  options: TuneOptions,
): Promise<Prompt[]> {
  const set = await puzzlesOf(study, 'throwaway', THROWAWAY_PAIRS, plan, options);
  const unjudged = { judge: undefined, judgeAll: undefined, judgeBaseUrl: undefined, judgePrice: undefined };
  const once = { ...options, ...unjudged, set, runs: 1 };
  const throwaway = await runStage(study, TRAPS, [asking(tested, [base])], {
    ...once,
    out: stageFolder(study, 'throwaway'),
  });
  const cases = requestsFrom(throwaway.run, throwaway);
  if (cases.length === 0) {
    options.onWarning?.('nothing was proposed: no throwaway puzzle was failed.');
    return [];
  }
  const out = stageFolder(study, 'proposals', { apart: true });
  const { run } = await runStage(study, { ...TRAPS, cases: async () => ({ set, cases }) }, [proposer], {
    ...once,
    out,
  });
  const proposed = proposalsIn(run);
  if (proposed.length === 0) options.onWarning?.('nothing was proposed: no answer held a usable prompt.');
  return proposed;
}

/** Gives the file's path, if the winner needs one. An earlier winner's must not outlive it. */
function writeOrRemove({ folder }: Study, part: keyof typeof FILES, winner: Candidate | null): string | null {
  const file = join(folder, FILES[part]);
  const text = winner && filesOf(winner)[part];
  if (text) writeWhole(file, text);
  else rmSync(file, { force: true });
  return text ? file : null;
}
