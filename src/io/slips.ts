import { distance } from 'fastest-levenshtein';
import { describePlace, type Place } from '../core/errors.js';
import { quoted } from '../core/text.js';
import { warnUser } from '../core/warnings.js';

/** A key or a column that is not read, and the one that its author probably meant. */
export interface Slip {
  name: string;
  meant: string;
}

/** Files may carry any other fields, so this is stricter than `didYouMean`: "note" is no slip for "model". */
export function slipsAmong(names: readonly string[], known: readonly string[]): Slip[] {
  const lacking = known.filter((each) => !names.includes(each));
  return names.flatMap((name) => {
    const meant = !known.includes(name) && lacking.find((each) => isSlipFor(name, each));
    return meant ? { name, meant } : [];
  });
}

function isSlipFor(name: string, known: string): boolean {
  if (name.length > 2 * known.length) return false;
  const [typed = '', meant = ''] = [name, known].map((each) => each.trim().toLowerCase());
  const swapped = () => [...typed].sort().join('') === [...meant].sort().join('');
  const edits = distance(typed, meant);
  return edits <= 1 || (edits === 2 && (meant.length > 6 || swapped()));
}

export function describeSlip({ name, meant }: Slip): string {
  return `${quoted(name.trim())} is not read. Did you mean ${quoted(meant)}?`;
}

/** For one file. It warns of each slip once, however many rows repeat it. */
export function slipWarner(): (names: string[], known: readonly string[], placeOf: (name: string) => Place) => void {
  const warned = new Set<string>();
  return (names, known, placeOf) => {
    for (const slip of slipsAmong(names, known).filter(({ meant }) => !warned.has(meant))) {
      warned.add(slip.meant);
      warnUser(`${describePlace(placeOf(slip.name))}: ${describeSlip(slip)}`);
    }
  };
}
