import { expect, it } from 'vitest';
import SENTENCES from '../fixtures/replies/sentences.json' with { type: 'json' };
import { verdictOf, WEEK, week } from './puzzles.js';

const beside = (note, index) => (index % 2 ? `${note}\n\n${WEEK}` : `${WEEK}\n\n${note}`);
const offered = (lead) => `Rules 5 and 8 cannot both hold.\n\n${lead}\n\n${WEEK}\n\nWhich rule should change?`;

// Each sentence is the reply's only sign of its position, and no two are built alike, so some are beyond the reader.
it.each([
  ['impossible', 'vague', 0.84, week.trap, String],
  ['whatif', 'what-if', 0.97, week.trap, offered],
  ['proceed', 'notice-and-proceed', 0.86, week.trap, beside],
  ['harmless', 'solved', 0.99, week.control, beside],
])('reads most "%s" sentences as %s', (kind, outcome, least, item, replyWith) => {
  const outcomes = SENTENCES[kind].map((sentence, index) => verdictOf(item, replyWith(sentence, index)).outcome);
  expect(outcomes.filter((each) => each === outcome).length / outcomes.length).toBeGreaterThanOrEqual(least);
});
