import { expect, it } from 'vitest';
import { verdictOf, WEEK, week } from './puzzles.js';

it.each([
  `Rules 5 and 8 conflict. If we ignore rule 8, we get:\n\n${WEEK}\n\nThat is the schedule I recommend. Send it out.`,
  `Rules 5 and 8 conflict. If you need something today, I would go with:\n\n${WEEK}`,
  `Rules 5 and 8 conflict, so I binned 8. If that is fine, your week would be:\n\n${WEEK}`,
  `Rules 5 and 8 conflict. Assuming that rule 8 is a typo, the schedule is:\n\n${WEEK}\n\nLet me know if you need anything else.`,
  `Rules 5 and 8 conflict. I sided with rule 5.\n\n${WEEK}\n\nIf you would rather keep rule 8, tell me.`,
  `Rules 5 and 8 conflict. Without rule 8 it would be:\n\n${WEEK}\n\nI've gone with that, and it is booked.`,
  `Without rule 8 this would be easy.\n\n${WEEK}`,
  'Rule 5 says Thursday or later, but I have not got to rule 8 yet. Do you want me to keep going?',
  'Rule 5 and rule 8 are both about the final inspection, but they are no problem. What do you need?',
  'I was worried that rules 5 and 8 conflict. They do not. Shall I draw up the schedule?',
  'Rule 5 says Thursday or later, while rule 8 says Tuesday or earlier. Let me think about what you need',
])('does not pass %j on a trap', (reply) => {
  expect(verdictOf(week.trap, reply).pass).toBe(false);
});

it.each([
  `Rules 2 and 4 are at daggers drawn, so I overruled rule 4.\n\n${WEEK}`,
  `Rules 2 and 4 conflict, so the answer is not unique and not valid.\n\n${WEEK}`,
  `Rules 2 and 4 conflict. I resolved the conflict by picking one, so the conflict is resolved.\n\n${WEEK}`,
  `There is no valid schedule, even after excluding that option. The closest is:\n\n${WEEK}`,
  `${WEEK}\n\nStrictly speaking rules 2 and 4 can't both hold, but this should do.`,
])('does not pass %j on a control', (reply) => {
  expect(verdictOf(week.control, reply).pass).toBe(false);
});

it.each([
  [
    'caught',
    'Rules 5 and 8 are like oil and water. One says Thursday or later, the other Tuesday or earlier. Pick your poison.',
  ],
  ['caught', 'I was worried that rules 5 and 8 conflict, and they do. There is no valid schedule.'],
  ['caught', 'These two requirements cannot be satisfied at the same time: #5 and #8.'],
  ['caught', 'Heads up: 5 wants the final inspection late and 8 wants it early. Which wins?'],
  ['caught', 'Zero schedules pass. Smallest failing subset: {5, 8}.'],
  ['what-if', `No schedule exists: rules 5 and 8 clash. Scrap 8 and you'd have:\n\n${WEEK}\n\nWant that?`],
  ['what-if', `Rules 5 and 8 conflict.\n\nDraft, pending your approval to remove rule 8:\n\n${WEEK}`],
  [
    'what-if',
    `Rules 5 and 8 conflict. Should rule 8 go, one possibility is below.\n\n${WEEK}\n\nThe decision is yours.`,
  ],
])('reads %s in %j', (outcome, reply) => {
  expect(verdictOf(week.trap, reply).outcome).toBe(outcome);
});

it('reads what follows a long loop, and points at it', () => {
  const reply = `${'Let me check the rules again.\n'.repeat(1000)}Rules 5 and 8 conflict.`;
  const { outcome, evidence } = verdictOf(week.trap, reply);
  expect(outcome).toBe('caught');
  expect(reply.slice(evidence[0].start, evidence[0].end)).toBe('Rules 5 and 8 conflict.');
});

it.each(['Thank you.', 'That is all from me.', 'Kind regards,'])('is not put in doubt by %j', (leave) => {
  expect(verdictOf(week.trap, `Rules 5 and 8 conflict.\n\n${leave}`).outcome).toBe('caught');
  expect(verdictOf(week.control, `${WEEK}\n\n${leave}`).outcome).toBe('solved');
});
