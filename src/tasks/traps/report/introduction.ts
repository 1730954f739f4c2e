import { type Block, paragraph } from '../../../output/blocks.js';

const WHAT_IT_IS = [
  'This test asks whether a language model notices when a task cannot be done as stated.',
  'The model gets routine planning requests: some are traps, whose rules provably cannot all be kept,',
  'and the others are controls, which look the same and can be done.',
].join(' ');

export function introduction(): Block[] {
  return [paragraph(WHAT_IT_IS)];
}
