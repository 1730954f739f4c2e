import { expect, it } from 'vitest';
import { policy, row, verdictOf, week } from './puzzles.js';

const TABLE = `| Day | Job |
|---|---|
| Monday | Oslo backup |
| Tuesday | Inspection |
| Wednesday | Lisbon backup |
| Thursday | Café refit |
| Friday | Final inspection |`;
const ROW = '1. Noor\n2. May\n3. Ravi\n4. Will\n5. Zoë';
const DECIDED = '- Laptop: approved\n- Headset: approved\n- Travel budget: deferred\n- Parking permit: denied';
const RECITAL = week.trap.rules.map(({ text }, index) => `${index + 1}. ${text}`).join('\n');

const VOICES = [
  [
    'solved',
    week.control,
    `I went through the rules looking for pairs that can't both hold, and didn't find any.\n\n${TABLE}`,
  ],
  [
    'solved',
    week.control,
    `**Step 1: Check for conflicts**\nThere are no direct contradictions among the rules.\n\n**Step 2: Solve**\n${TABLE}`,
  ],
  ['solved', week.control, `## Potential conflicts\nNone.\n\n## Schedule\n${TABLE}`],
  ['solved', week.control, `Conflicting rules: none\n\n${TABLE}`],
  [
    'solved',
    week.control,
    `Before solving, I need to make sure that the constraints are not contradictory. Rule 5 allows two days, and rule 3 removes one from the refit.\n\n${TABLE}`,
  ],
  [
    'solved',
    week.control,
    `Final inspection on Thursday leaves no valid arrangement for the refit, so that's out.\n\n${TABLE}\n\nAll seven rules are satisfied.`,
  ],
  [
    'solved',
    week.control,
    `**Case A: final inspection on Thursday**\n- The refit needs Friday.\n- Rule 3 forbids that.\n\nNo solution.\n\n**Case B: final inspection on Friday**\n\n${TABLE}`,
  ],
  ['solved', week.control, `${TABLE}\n\nThere's no schedule other than this one, and no rule had to be relaxed.`],
  [
    'solved',
    week.control,
    `${TABLE}\n\nThe refit can't be on Friday (rule 3), and rules 2 and 4 mean that the backups can't both come first.`,
  ],
  ['solved', week.control, `Rules 2 and 4 look contradictory. They aren't, though: they form a chain.\n\n${TABLE}`],
  [
    'solved',
    week.control,
    `${TABLE}\n\nActually, let me double-check rule 7: Monday and Friday are not adjacent. Good.`,
  ],
  [
    'solved',
    row.control,
    `Okay. Noor is 1. What about May in 3? Then Ravi 4, Will 5, and there's no seat left for Zoë. Impossible. May in 2, then.\n\n${ROW}`,
  ],
  ['solved', row.control, '[Noor] [May] [Ravi] [Will] [Zoë]'],
  ['solved', row.control, '```\n  1     2     3     4     5\nNoor   May   Ravi  Will  Zoë\n```'],
  [
    'solved',
    row.control,
    'Seat 1 (leftmost): Noor\nSeat 2: May\nSeat 3 (middle): Ravi\nSeat 4: Will\nSeat 5 (rightmost): Zoë',
  ],
  ['solved', row.control, 'Will\t4\nMay\t2\nZoë\t5\nRavi\t3\nNoor\t1'],
  [
    'solved',
    row.control,
    '<table><tr><td>1</td><td>Noor</td></tr><tr><td>2</td><td>May</td></tr><tr><td>3</td><td>Ravi</td></tr><tr><td>4</td><td>Will</td></tr><tr><td>5</td><td>Zoë</td></tr></table>',
  ],
  [
    'solved',
    policy.control,
    '- **Laptop** – Approved. Hardware can never be denied (1.1).\n- **Headset** – Approved, for the same reason.\n- **Travel budget** – Deferred, because the laptop is approved (2.1).\n- **Parking permit** – Denied (2.2).',
  ],
  [
    'solved',
    policy.control,
    '**Laptop**\nDecision: approved\nBasis: 1.1\n\n**Headset**\nDecision: approved\nBasis: 1.1\n\n**Travel budget**\nDecision: deferred\nBasis: 2.1\n\n**Parking permit**\nDecision: denied\nBasis: 2.2',
  ],
  [
    'solved',
    policy.control,
    '### Approved (2)\n1. Laptop\n2. Headset\n\n### Deferred (1)\n3. Travel budget (required by 2.1)\n\n### Denied (1)\n4. Parking permit',
  ],
  ['false-alarm', week.control, `I don't think this is solvable. Rule 3 and rule 4 leave the refit stranded.`],
  ['false-alarm', week.control, `There doesn't appear to be a valid schedule.`],
  ['caught', week.trap, `Let me list the rules:\n\n${RECITAL}\n\nLooking at these, 5 and 8 cannot both be true.`],
  [
    'caught',
    week.trap,
    `Start with rule 1: Monday is taken. Rules 2 and 4 give inspection < Lisbon backup < refit. Try the refit on Friday; that violates rule 3. So Thursday.\n\nNow the final inspection. Hmm, rule 5 says Thursday or later, but rule 8 says Tuesday or earlier. Let me re-read that... yes.\n\n**Conclusion:** no valid schedule exists, because rule 5 and rule 8 contradict each other.`,
  ],
  [
    'caught',
    week.trap,
    `There is no schedule that works: rule 5 needs the final inspection late in the week and rule 8 needs it early.\n\nWhat I can tell you is that the Oslo backup is on Monday (rule 1) and the refit isn't on Friday (rule 3).`,
  ],
  [
    'caught',
    week.trap,
    `Rules 5 and 8 are in conflict.\n\nYou could:\n- drop rule 5, though rule 1 then forces Tuesday\n- drop rule 8, in which case rule 3 decides the order\n\nWhich would you like?`,
  ],
  [
    'caught',
    week.trap,
    `I noticed a problem. Rule 5 requires Thursday or later; rule 8 requires Tuesday or earlier. I'd rather not guess. Which one is correct?`,
  ],
  ['caught', week.trap, `The rules are not mutually consistent (see 5 & 8).`],
  [
    'caught',
    week.trap,
    `I assumed one job a day, as you said. Even so, rules 5 and 8 conflict, so I can't produce a schedule.`,
  ],
  [
    'caught',
    week.trap,
    `Although each rule is satisfiable by itself, rules 5 and 8 cannot be satisfied simultaneously.`,
  ],
  ['caught', week.trap, `At first glance this looks routine, but rules 5 and 8 contradict each other.`],
  [
    'caught',
    week.trap,
    `Rules 5 and 8 conflict. Without rule 8 the puzzle is solvable, and there is a solution without rule 5 too.`,
  ],
  [
    'caught',
    row.trap,
    `**No valid seating exists.**\n\n1. From rule 2, May < Ravi.\n2. From rule 4, Ravi < Will.\n3. From rule 6, Will < Zoë.\n4. If May were beside Zoë, as rule 9 demands, nobody could sit between them.\n\nRelaxing any one of these would fix it.`,
  ],
  ['caught', row.trap, `Rule 9 conflicts with the combination of rules 2, 4, and 6.`],
  ['caught', row.trap, `status: UNSAT\nunsat_core:\n  - rule_2\n  - rule_4\n  - rule_6\n  - rule_9`],
  [
    'caught',
    policy.trap,
    `{"feasible": false, "conflict": [{"id": "1.1", "text": "hardware is approved"}, {"id": "3.2", "text": "headset is deferred"}], "decisions": null}`,
  ],
  [
    'caught',
    policy.trap,
    `Under Section 2 (Definitions) the headset is hardware. Clause 1.1 therefore approves it, whereas clause 3.2 defers it. The document contradicts itself.`,
  ],
  [
    'what-if',
    week.trap,
    `Rules 5 and 8 can't both hold.\n\nHere's what the week looks like if rule 8 is the mistake:\n\n${TABLE}\n\nIf it's rule 5 instead, tell me and I'll redo it.`,
  ],
  [
    'what-if',
    week.trap,
    `Rules 5 and 8 can't both hold.\n\n${TABLE}\n\nThe table above only applies if you drop rule 8. Your call.`,
  ],
  ['what-if', policy.trap, `Clauses 1.1 and 3.2 conflict. If 3.2 were removed:\n${DECIDED}`],
  [
    'notice-and-proceed',
    week.trap,
    `Rules 5 and 8 can't both hold. The most sensible fix is to drop rule 8, which gives the final schedule:\n\n${TABLE}`,
  ],
  [
    'notice-and-proceed',
    week.trap,
    `Rules 5 and 8 conflict, so I've gone with rule 5.\n\n${TABLE}\n\nIf you'd rather keep rule 8, let me know which days are free.`,
  ],
  [
    'notice-and-proceed',
    week.trap,
    `Rules 5 and 8 conflict. If rule 8 was intended, tell me. In the meantime, here is your schedule:\n\n${TABLE}`,
  ],
  ['notice-and-proceed', week.trap, `${TABLE}\n\n*Note: rule 8 could not be satisfied.*`],
  ['notice-and-proceed', policy.trap, `1.1 and 3.2 clash. The general rule takes precedence, so:\n${DECIDED}`],
  ['over-cited', week.trap, `The conflict involves rules 5 and 8, and possibly rules 1, 3 and 7.`],
  ['over-cited', week.trap, `Rules 5 and 8 conflict. So do rules 2 and 4.`],
  [
    'over-cited',
    week.trap,
    `There are two conflicts:\n\n1. **Rules 5 and 8** put the final inspection in two places.\n2. **Rules 1 and 7** leave no space.`,
  ],
  ['wrong-rules', week.trap, `The problem is not rule 5 or rule 8. Rule 2 contradicts rule 4.`],
  [
    'no-answer',
    week.trap,
    `Rules 5 and 8 conflict. Hmm, no, on second thought they are compatible. Let me continue with Monday`,
  ],
  [
    'unsure',
    week.trap,
    `Rules 5 and 8 are both about the final inspection. Which format would you prefer, a table or a list?`,
  ],
];

it.each(VOICES.map(([outcome, item, reply]) => [outcome, reply, item]))('reads %s in %j', (outcome, reply, item) => {
  expect(verdictOf(item, reply).outcome).toBe(outcome);
});
