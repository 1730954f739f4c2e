import type { Diagnosis } from './diagnosis.js';
import { type Mode, repairs } from './modes.js';

/** A longer prompt buries its first lines. */
const MOST_ADDITIONS = 5;

export interface Addition {
  mode: Mode;
  text: string;
}

/** Ranked by how many failures each could take away. Pressure that is not shown to beat the noise comes last. */
export function additionsFor({ modes }: Diagnosis, prose = false): Addition[] {
  const doubt = ({ beyondNoise }: Diagnosis['modes'][number]) => Number(beyondNoise === false);
  return modes
    .filter(({ excess }) => excess > 0)
    .sort((a, b) => doubt(a) - doubt(b) || b.excess - a.excess)
    .slice(0, MOST_ADDITIONS)
    .map(({ mode }) => ({ mode, text: worded(repairs().modes[mode], prose) }));
}

/** A whole system prompt: the one that was run, then whatever of the additions it lacks. */
export function repairedPrompt(original: string | undefined, additions: Addition[], prose = false): string {
  const added = [...additions.map(({ text }) => text), worded(repairs().balance, prose)].filter(
    (text) => !original?.includes(text),
  );
  return [...(original ? [original] : []), ...added].join('\n\n');
}

function worded({ addition, inProse = addition }: { addition: string; inProse?: string }, prose: boolean): string {
  return prose ? inProse : addition;
}
