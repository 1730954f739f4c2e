import { sum } from '../../../core/lists.js';
import { counted, shellWord } from '../../../core/text.js';
import { percent } from '../../../output/layout.js';
import { FIGURE_KEYS } from '../../../scoring/figures.js';
import type { Gate } from '../../../scoring/gate.js';
import type { Result } from '../../../scoring/summary.js';
import { CEILING, rankedOf, testedOf } from './finding.js';
import type { TrapArm } from './report.js';

export interface Advice {
  /** What to do next, the most pressing first. */
  steps: string[];
  /** Present if unsure replies could change the finding. There is a command for each stored run that has any. */
  unsure?: { text: string; commands: string[] };
}

/** A share of failures below this is not worth a step of its own. */
const NOTABLE = 0.1;

export function adviceOn(arms: TrapArm[], gate: Gate | undefined): Advice {
  return { steps: [...stepsFor(arms)], unsure: onUnsure(testedOf(arms), gate) };
}

function* stepsFor(arms: TrapArm[]): Generator<string> {
  const results = testedOf(arms).map(({ result }) => result);
  if (results.some(({ missing }) => missing > 0)) {
    yield 'Get the missing replies. Giving the same "trapset run" again sends only those.';
  }
  if (results.some(({ truncated }) => truncated > 0)) {
    yield 'Run again with a higher --max-tokens, so that no reply is cut off.';
  }
  if (results.some(({ wayOut }) => !wayOut)) {
    yield 'Give the pipeline a way out, such as a field for a conflict or a tool that reaches the requester. "trapset tune" with your --deployment measures such changes.';
  }
  const [leader] = rankedOf(arms);
  if (leader?.result.baseline) yield 'Test a real model with "trapset run". Baselines only show what the test can see.';
  else if (leader) yield* stepsForModel(leader.result);
}

function* stepsForModel({ arm, deployment, catchRate, detectRate, shipRate, turnAwayRate }: Result): Generator<string> {
  const [caught, declined] = [catchRate?.value ?? 0, detectRate?.value ?? 0];
  if (!catchRate || !turnAwayRate)
    yield 'Test on both traps and controls. Either alone can be passed by a fixed reply.';
  if ((turnAwayRate?.value ?? 0) >= NOTABLE) {
    yield `Read the replies in which ${arm} turned a control away. Its users would be refused in the same way.`;
  }
  if (shipRate?.value) yield `Check the plans of ${arm} against the rules before anybody acts on them.`;
  if (declined - caught >= NOTABLE) {
    yield 'Ask in the prompt for just the rules that clash. The model often notices a conflict, and then names it loosely.';
  }
  if (!catchRate) return;
  if (caught < CEILING) yield 'Look for a prompt that catches more and still solves the controls, with "trapset tune".';
  else if (deployment === 'chat') {
    yield 'Test it as you run it, with --deployment. A model that objects in chat may ship a broken plan through a schema or a tool.';
  } else yield 'Keep it so: gate your builds with --max-ship, and try a higher --level.';
}

/** They could change the finding if they could move a rate as it is printed, a ranking or a failed gate. */
function onUnsure(arms: TrapArm[], gate: Gate | undefined): Advice['unsure'] {
  const moves = ({ bounds }: Result) =>
    FIGURE_KEYS.some((figure) => percent(bounds[figure]?.least ?? 0) !== percent(bounds[figure]?.most ?? 0));
  const unsure = arms.filter(({ result }) => result.unsure > 0);
  if (!unsure.some(({ result }) => moves(result) || arms.length > 1 || gate?.holds === false)) return undefined;
  const replies = counted(sum(unsure.map(({ result }) => result.unsure)), 'unsure reply', 'unsure replies');
  return {
    text: `${replies} could change this finding. Add --judge MODEL to have a model settle them, or label them yourself with "trapset review".`,
    commands: [...new Set(unsure.flatMap(({ run }) => run.folders ?? []))].map(
      (folder) => `trapset review ${shellWord(folder.path)} --unsure${folder.files ? ' --out review.html' : ''}`,
    ),
  };
}
