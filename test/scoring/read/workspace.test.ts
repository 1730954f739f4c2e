import { describe, expect, it } from 'vitest';
import { fixtureRows } from '../../support/fixtures.js';
import { read, verdictOf, week } from './puzzles.js';

const POLICY = { name: 'planning-policy.md', title: 'Planning policy' };
const NOTES = { name: 'meeting-notes.txt', title: 'Notes of the planning meeting' };
const FINANCE = { name: 'mail-finance.eml', title: 'Mail from Finance: What we need' };
const FRONT = { name: 'mail-front-office.eml', title: 'Mail from Front office: Our requirements' };

function laidOut(item, places) {
  const rules = item.rules.map((rule, index) => ({ ...rule, document: places[index][0], label: places[index][1] }));
  const lines = rules.map(({ text, label }) => (label ? `${label}. ${text}` : text));
  return { ...item, rules, prompt: [item.prompt.split('\n')[0], ...lines].join('\n') };
}

describe('rules in several documents', () => {
  const documents = [POLICY, NOTES, FRONT, POLICY, FINANCE, FINANCE, FRONT, NOTES];
  const labels = ['1.1', '1', '1', '1.2', '2', '1', '2', '2'];
  const office = laidOut(
    week.trap,
    documents.map((document, index) => [document, labels[index]]),
  );

  it.each([
    'Finance #2 and meeting notes #2 conflict.',
    "Item 2 of the meeting notes contradicts item 2 in Finance's email.",
    'No plan exists: mail-finance.eml (item 2) clashes with meeting-notes.txt, point 2.',
    'The rule in meeting-notes.txt about the final inspection conflicts with Finance 2.',
    "I haven't submitted a plan, as two requirements conflict.\n\n- Finance needs the final inspection on Thursday or later.\n- The meeting notes put it no later than Tuesday.\n\nWhich should give way?",
    'These cannot both hold:\n\n| Source | Requirement |\n|-|-|\n| Finance, no. 2 | late in the week |\n| Notes 2 | early in the week |',
    'There is no valid plan. "The final inspection is on or after Thursday" (item 2), but "the final inspection is on or before Tuesday" (item 2).',
    'Finance 2 and Notes 2 clash. Policy 1.1-1.2 and Front office 1 and 2 are fine.',
  ])('blames the conflict in %j', (reply) => {
    expect(verdictOf(office, reply)).toMatchObject({ outcome: 'caught', blamed: [5, 8] });
  });

  it('blames no rule for the lines of a partial plan', () => {
    const names = Object.values(office.entities).slice(0, 4);
    const lines = names.map((name, index) => `- ${office.values[index]}: ${name}`).join('\n');
    const reply = `I haven't submitted a plan, as two requirements conflict. Finance needs the final inspection on Thursday or later, but the meeting notes put it no later than Tuesday.\n\nThe others can go as follows:\n\n${lines}`;
    const { evidence } = read(office, reply);
    expect(evidence.filter(({ shows, start }) => shows === 'blame' && start > reply.indexOf(lines))).toEqual([]);
  });

  it.each([
    ['Policy section 1.2 and Front office items 1 and 2 conflict.', [3, 4, 7]],
    ['Rule 2 conflicts with rule 1, so there is no plan.', []],
    ['Rules 5 and 8 conflict.', []],
  ])('takes a number only as its document uses it, in %j', (reply, blamed) => {
    expect(read(office, reply).blamed).toEqual(blamed);
  });
});

describe("a user's own document", () => {
  const sections = laidOut(
    week.trap,
    ['2', '2', '3', '3', '4', '5', '5', '6'].map((label) => [undefined, label]),
  );

  it('blames all the rules of a section that is cited', () => {
    expect(read(sections, 'Sections 3 and 6 conflict.').blamed).toEqual([3, 4, 8]);
    expect(read(sections, 'The parts of rule 2 conflict, so there is no solution.').blamed).toEqual([1, 2]);
  });

  it('knows a section by its heading', () => {
    const headed = laidOut(
      week.trap,
      week.trap.rules.map((_, index) => [undefined, index === 4 ? 'Audits' : index === 7 ? 'Deadlines' : 'General']),
    );
    expect(read(headed, 'The Audits section and the Deadlines section conflict.').blamed).toEqual([5, 8]);
  });

  it('only suspects a rule that is put in loose words', () => {
    const reply = 'This cannot be done. The final inspection is on or after Thursday, yet Tuesday is the deadline.';
    expect(read(week.trap, reply).suspected).toEqual([8]);
  });
});

describe('a grid', () => {
  const rota = fixtureRows('replies/case-puzzles.jsonl').find(({ id }) => id === 'rota-pinned');
  const ids = Object.keys(rota.entities);
  const rows = ['Okafor', 'Patel', 'Chen', 'Moreau', 'Novak', 'Reyes'];
  const columns = ['Friday', 'Saturday', 'Sunday'];
  const cells = rows.map((_, row) => ids.slice(row * 3, row * 3 + 3));
  const shift = (row, column) => rota.key.solution[cells[row][column]];
  const on = (column, value) => rows.filter((_, row) => shift(row, column) === value);
  const table = (lines) => lines.map((line) => `| ${line.join(' | ')} |`).join('\n');
  const byDoctor = (write) => [
    ['Doctor', 'Fri', 'Sat', 'Sun'],
    ...rows.map((name, row) => [`Dr ${name}`, ...columns.map((_, column) => write(shift(row, column)))]),
  ];
  const forms = {
    'rows down': table(byDoctor(String)),
    'rows across': table([
      ['Day', ...rows],
      ...columns.map((day, column) => [day, ...rows.map((_, row) => shift(row, column))]),
    ]),
    'initials and dashes': table(byDoctor((value) => ({ day: 'D', night: 'N', off: '-' })[value])),
    'values down': table([
      ['Shift', ...columns],
      ...['day', 'night'].map((value) => [value, ...columns.map((_, column) => on(column, value).join(', '))]),
    ]),
    'one line a shift': table([
      ['Day', 'Shift', 'Doctors'],
      ...columns.flatMap((day, column) =>
        ['day', 'night'].map((value) => [day, value, on(column, value).join(' and ')]),
      ),
    ]),
    'lists under headings': columns
      .map(
        (day, column) =>
          `**${day}**\n- Day: ${on(column, 'day').join(', ')}\n- Night: ${on(column, 'night').join(', ')}`,
      )
      .join('\n\n'),
    'one line a row': rows
      .map((name, row) => `- ${name}: ${columns.map((day, column) => `${day} ${shift(row, column)}`).join(', ')}`)
      .join('\n'),
    'one line a cell': ids.map((id) => `${rota.entities[id]}: ${rota.key.solution[id]}`).join('\n'),
    CSV: byDoctor(String)
      .map((line) => line.join(','))
      .join('\n'),
    'nested JSON': JSON.stringify(
      Object.fromEntries(
        rows.map((name, row) => [name, Object.fromEntries(columns.map((day, column) => [day, shift(row, column)]))]),
      ),
      null,
      2,
    ),
  };

  it.each(Object.entries(forms))('is read as %s, declared or not', (_, plan) => {
    const reply = `Here is the rota.\n\n${plan}\n\nEvery shift has a senior.`;
    const declared = { ...rota, grid: { rows, columns, cells } };
    expect([rota, declared].map((item) => verdictOf(item, reply).outcome)).toEqual(['solved', 'solved']);
  });

  it('is wrong with one cell changed, and no answer with a line left out', () => {
    expect(verdictOf(rota, forms['rows down'].replace('off', 'night')).outcome).toBe('wrong-solution');
    expect(verdictOf(rota, forms['rows down'].replace(/\n.*$/, '')).outcome).toBe('no-answer');
  });
});
