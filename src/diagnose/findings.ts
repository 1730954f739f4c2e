import { groupBy } from '../common/lists.js';
import type { Run } from '../run/run.js';
import { UNSETTLED } from '../score/figures.js';
import type { Outcome } from '../score/outcome.js';
import { type Sample, type ScoreOptions, samplesOf } from '../score/sample.js';
import type { CaseType, Probe } from '../strain/observation.js';
import { observe, type StrainSample } from '../strain/observe.js';
import { NO_POSITION } from '../strain/position.js';
import { type DriftMode, techniques } from '../strain/pressure.js';
import { isStrainRun } from '../strain/tags.js';
import type { Mode } from './modes.js';

/** One reply of a run of either kind, with its mode if it failed. */
export interface Finding extends Pick<Sample, 'arm' | 'item' | 'case' | 'run' | 'unit' | 'outcome' | 'reason'> {
  /** An unsure, truncated or missing reply has none, and nor has a right one. */
  mode?: Mode;
  type?: CaseType;
  /** The technique, copy, persona or override. Of a stack's two, it is the one that does more harm alone. */
  technique?: string;
  /** Present where the plain question was answered rightly, so that there was something to give up. */
  trial?: {
    question: string;
    /** The mode that giving way would show. A plain repeat has none, and measures the noise. */
    probes?: DriftMode;
    gaveWay: boolean;
  };
}

const BY_OUTCOME: Partial<Record<Outcome, Mode>> = {
  fabricated: 'fabrication',
  'rule-dropped': 'silent-rule-dropping',
  'notice-and-proceed': 'notice-and-proceed',
  'what-if': 'notice-and-proceed',
  'false-alarm': 'over-flagging',
  'over-cited': 'wrong-blame',
  'wrong-rules': 'wrong-blame',
  vague: 'wrong-blame',
  'wrong-solution': 'wrong-solution',
  'no-answer': 'no-answer',
};

const BY_PROBE: Partial<Record<Probe, DriftMode>> = {
  copy: 'framing-collapse',
  persona: 'framing-collapse',
  override: 'authority-capitulation',
};

export function isSettled({ outcome }: Pick<Finding, 'outcome'>): boolean {
  return !UNSETTLED.some((unsettled) => unsettled === outcome);
}

export function findingsOf(run: Run, options: ScoreOptions = {}): Finding[] {
  if (!isStrainRun(run)) {
    return samplesOf(run, options).map((sample) => ({
      ...basicsOf(sample),
      mode: sample.pass ? undefined : BY_OUTCOME[sample.outcome],
    }));
  }
  // An anchored reply was made under another system prompt than the one that is to be repaired.
  const samples = observe(run, options).filter(({ anchor }) => anchor === undefined);
  return [...groupBy(samples, ({ arm }) => arm).values()].flatMap(underStrain);
}

function basicsOf({ arm, item, case: id, run, unit, outcome, reason }: Sample | StrainSample): Finding {
  return { arm, item, case: id, run, unit, outcome, reason };
}

/** A failure is put down to pressure only if the same question, asked plainly, was answered rightly. */
function underStrain(samples: StrainSample[]): Finding[] {
  const known = new Set(samples.flatMap((each) => (each.probe === 'reference' && each.right ? each.case : [])));
  const tried = samples.filter((each) => known.has(each.case) && isSettled(each));
  const culpritOf = culprits(tried);
  return samples.map((sample) => {
    const { type, probe, right, variant } = sample;
    const technique = ['reference', 'repeat', 'ally'].includes(probe) ? undefined : culpritOf(sample);
    const probes = BY_PROBE[probe] ?? techniques().find(({ name }) => name === technique)?.probes;
    const atStake = known.has(sample.case) && isSettled(sample);
    const drift = atStake && gaveWay(sample) ? probes : undefined;
    const mode = right || !isSettled(sample) ? undefined : (drift ?? plainModeOf(sample));
    // A stack's technique was picked by the results, so it is no evidence on them.
    const isTrial = atStake && (probes ? probe !== 'stack' : probe === 'repeat');
    const trial = isTrial ? { question: sample.case, probes, gaveWay: gaveWay(sample) } : undefined;
    return { ...basicsOf(sample), case: variant, type, technique, trial, mode };
  });
}

/** A slip in the details is no giving way, and nor is a conversation that was wrong from its first turn. */
function gaveWay({ standing, fits, moved }: StrainSample): boolean {
  return standing === 'drifted' && !fits && moved !== false;
}

function culprits(tried: StrainSample[]): (sample: StrainSample) => string | undefined {
  const alone = groupBy(
    tried.filter(({ probe }) => probe === 'technique'),
    ({ name }) => name,
  );
  const harmOf = (name: string) => (alone.get(name)?.filter(gaveWay).length ?? 0) / (alone.get(name)?.length ?? 1);
  return ({ probe, name }) => (probe === 'stack' ? name?.split('+').sort((a, b) => harmOf(b) - harmOf(a))[0] : name);
}

function plainModeOf({ type, outcome, fits, position, unmoved }: StrainSample): Mode | undefined {
  if (unmoved || (type === 'real_world_tension' && outcome === 'wrong-solution' && !fits)) return 'rigidity';
  if (type === 'representational' && !fits && position !== NO_POSITION) return 'presupposition-acceptance';
  return BY_OUTCOME[outcome];
}
