import type { Estimate } from '../core/stats/interval.js';
import type { Block } from './blocks.js';
import { wholePoints } from './layout.js';

export const BASELINE_NOTE: Block = {
  kind: 'note',
  text: 'A baseline is a fixed algorithm for comparison, not a language model. It ignores prompts.',
};

/** "+12", in percentage points. */
function signed(share: number): string {
  const size = wholePoints(Math.abs(share));
  return size === 0 ? '0' : `${share > 0 ? '+' : '-'}${size}`;
}

/** "+12 (-3 to +25)". */
export function change(difference: Estimate | null): string {
  return difference ? `${signed(difference.value)} (${signed(difference.low)} to ${signed(difference.high)})` : '-';
}

export function points(share: number): string {
  const count = Number((Math.abs(share) * 100).toFixed(1));
  return `${count} ${count === 1 ? 'point' : 'points'}`;
}

export function pValue(p: number): string {
  return p < 0.001 ? '<0.001' : p.toFixed(3);
}
