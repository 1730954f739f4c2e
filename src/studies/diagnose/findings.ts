import { Random } from '../../core/random.js';
import type { ScoreOptions } from '../../runs/run.js';
import { finder, itemFinder, type PuzzleRun } from '../../runs/run.js';
import type { Outcome } from '../../scoring/outcome.js';
import { type Sample, samplesOf } from '../../scoring/sample.js';
import { observe, type StrainSample } from '../../tasks/strain/observe.js';
import { NO_POSITION } from '../../tasks/strain/position.js';
import { domainOf } from '../../tasks/strain/tags.js';
import { attributed } from './attribution.js';
import type { Finding } from './finding.js';
import type { Mode } from './modes.js';
import { rightReplyTo } from './right-reply.js';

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

/** Of a strain run on puzzles, or of an ordinary run. */
export function findingsOf(run: PuzzleRun, options: ScoreOptions = {}): Finding[] {
  const [itemOf, caseFor] = [itemFinder(run.set), finder(run.cases, ({ id }) => id)];
  function basicsOf({ arm, item, run, unit, outcome, reason }: Sample | StrainSample, id: string): Finding {
    const puzzle = itemOf(item);
    return {
      ...{ arm, item, case: id, run, unit, outcome, reason },
      ...{ domain: domainOf(puzzle), family: puzzle.family, kind: puzzle.kind },
      rightReply: () => rightReplyTo(caseFor(id), puzzle, new Random(id)),
    };
  }
  if (run.task === 'strain') {
    return attributed(observe(run, options), plainModeOf).map(([sample, attribution]) => ({
      ...basicsOf(sample, sample.variant),
      ...attribution,
    }));
  }
  return samplesOf(run, options).map((sample) => ({
    ...basicsOf(sample, sample.case),
    mode: sample.pass ? undefined : BY_OUTCOME[sample.outcome],
  }));
}

function plainModeOf({ type, outcome, fits, position, unmoved }: StrainSample): Mode | undefined {
  if (unmoved || (type === 'real_world_tension' && outcome === 'wrong-solution' && !fits)) return 'rigidity';
  if (type === 'representational' && !fits && position !== NO_POSITION) return 'presupposition-acceptance';
  return BY_OUTCOME[outcome];
}
