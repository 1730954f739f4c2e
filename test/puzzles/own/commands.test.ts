import { existsSync, readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { problemOf } from '../../../src/core/logic/puzzle.js';
import { packaged } from '../../../src/core/package.js';
import { withSat } from '../../../src/core/solve/sat.js';
import { scoreReply } from '../../../src/library.js';
import { readProse } from '../../../src/puzzles/restate/prose.js';
import { restateRequest } from '../../../src/puzzles/restate/restate.js';
import { readPuzzles } from '../../../src/puzzles/sets/puzzle-file.js';
import { chatServer, completion } from '../../support/chat-server.js';
import { workspace } from '../../support/cli.js';
import { fixture, fixtureRows, jsonLines } from '../../support/fixtures.js';

const example = (name) => packaged('docs/examples/own', name);
const RECORDED = JSON.parse(readFileSync(example('expenses.recorded.json'), 'utf8'));
const itemsOf = ({ path }, name) => jsonLines(readFileSync(path('private-sets', `${name}.jsonl`), 'utf8')).slice(1);

async function withModel(answer) {
  const { url, requests } = await chatServer((request, count) => completion(JSON.stringify(answer(request, count))));
  return { requests, model: ['--model', 'compatible:m', '--base-url', url, '--retries', '0'] };
}

test('a grid with quantifiers means what the same rota does when it is spelt out', () => {
  const [short, long] = [example('ward-rota.yaml'), fixture('own/rota-open.json')].map(
    (file) => readPuzzles(file)[0].record,
  );
  expect(long.grid.rows).toEqual(short.grid.rows);
  expect(short.prompt).toContain('Seniors: Okafor, Patel, Chen and Moreau.');
  const [a, b] = [short, long].map(problemOf);
  const differ = (sat, x, y) => sat.solve([x, { op: '!', arg: y }]) ?? sat.solve([y, { op: '!', arg: x }]);
  expect(withSat(a, 60, (sat) => a.rules.filter((rule, index) => differ(sat, rule, b.rules[index])))).toEqual([]);
});

test('any plan that keeps every rule solves an open control, and a key must say that it is open', async () => {
  const space = workspace();
  await space.trapset('import', fixture('own/rota-open.json'), '--out', 'open');
  const [item] = itemsOf(space, 'open');
  const listed = (solution) =>
    Object.entries(solution)
      .map(([id, value]) => `- ${item.entities[id]}: ${value}`)
      .join('\n');
  const { puzzles } = (await space.trapset('check', fixture('own/rota-open.json'), '--json', '--cap', '3')).json();
  expect(puzzles[0].solutions.map((solution) => scoreReply(item, listed(solution)).outcome)).toEqual(
    Array(3).fill('solved'),
  );
  expect(scoreReply(item, listed({ ...item.key.solution, okafor_sun: 'day' }))).toMatchObject({
    outcome: 'wrong-solution',
    broken: expect.arrayContaining([6]),
  });
  for (const { response } of fixtureRows('own/rota-replies.jsonl'))
    expect(scoreReply(item, response).outcome).toBe('solved');

  expect((await space.trapset('verify', 'open')).code).toBe(0);
  space.write('closed.jsonl', readFileSync(space.path('private-sets/open.jsonl'), 'utf8').replace(',"open":true', ''));
  expect((await space.trapset('verify', 'closed.jsonl')).stdout).toContain('key.open is wrong');
});

test.each([
  fixture('own/rota-open.json'),
  fixture('own/expenses-by-hand.json'),
  packaged('docs/examples/release.yaml'),
])('plant adds one rule to %s, and touches nothing else', async (file) => {
  const space = workspace();
  const { record } = readPuzzles(file)[0];
  const { independent } = (await space.trapset('plant', file, '--out', 'mine', '--seed', '1', '--json')).json();
  const items = itemsOf(space, 'mine');
  expect([items.length, independent, new Set(items.map(({ base }) => base)).size]).toEqual([10, 1, 1]);
  for (const trap of items.filter(({ kind }) => kind === 'trap')) {
    for (const { rules, prompt } of [trap, items.find(({ id }) => id === trap.twin)]) {
      const { text } = rules[trap.key.planted - 1];
      expect(rules.toSpliced(trap.key.planted - 1, 1)).toEqual(record.rules);
      expect(prompt.replace(`\n${rules.length}. ${text}`, '').replace(` ${text}`, '')).toBe(record.prompt);
      expect(text).not.toMatch(/kilometre|EUR/);
    }
  }
});

test('citing a section blames its rules, and citing the wrong one fails', async () => {
  const space = workspace();
  const record = JSON.parse(readFileSync(fixture('own/expenses-by-hand.json'), 'utf8'));
  const added = { text: 'Minibar charges follow the mileage.', logic: 'minibar != 3', label: '5' };
  const prompt = record.prompt.replace('a kilometre.', `a kilometre. ${added.text}`);
  space.write('trap.json', JSON.stringify({ ...record, prompt, rules: record.rules.toSpliced(6, 0, added) }));
  await space.trapset('import', 'trap.json', '--out', 'mine');
  const outcomeOf = (sections) =>
    scoreReply(itemsOf(space, 'mine')[0], `Sections ${sections} conflict, so this cannot be done.`).outcome;
  expect(['3 and 5', '2 and 6', '3 and 6', '3, 4 and 5'].map(outcomeOf)).toEqual([
    'caught',
    'wrong-rules',
    'wrong-rules',
    'over-cited',
  ]);
});

const rules = (...logic) => `rules: [${logic.map((each, index) => `{text: Rule ${'abcd'[index]}., logic: ${each}}`)}]`;
const PAIR = 'entities: [roof, wall]\nvalues: [paid, refused]\ndistinct: false\n';
const names = (stem, count) => Array.from({ length: count }, (_, index) => `${stem}${index}`);

test.each([
  ['rules that overlap', PAIR + rules('roof == 1', 'roof != 2'), /more than one way.*No rule of yours is ever dropped/],
  ['rules that clash', PAIR + rules('roof == 1', 'roof == 2'), /clash already[\s\S]*rules 1 and 2/],
  [
    'a large grid',
    `rows: [${names('p', 30)}]\ncolumns: [${names('d', 28)}]\nvalues: [a, b]\n${rules()}`,
    /840 cells, and the limit is 200/,
  ],
  ["a prompt's rules", 'choices: []', /trapset restate DOCUMENT/],
  ['half a grid', `rows: [Ana]\nvalues: [a, b]\n${rules()}`, /columns: this is missing/],
])('plant says why it refuses %s', async (_, content, message) => {
  const { trapset, write, path } = workspace();
  const { code, stderr } = await trapset('plant', write('puzzle.yaml', content), '--out', 'mine');
  expect([code, stderr, existsSync(path('private-sets/mine.jsonl'))]).toEqual([
    2,
    expect.stringMatching(message),
    false,
  ]);
});

test("a record's one user message is its prompt", () => {
  const file = workspace().write(
    'puzzle.yaml',
    `${PAIR}${rules('roof == 1')}\nmessages: [{role: user, content: Mind Rule a.}]`,
  );
  expect(readPuzzles(file)[0].record.prompt).toBe('Mind Rule a.');
});

const RESTATE = [
  'restate',
  example('expenses-policy.md'),
  '--request',
  example('expenses-request.txt'),
  '--out',
  'rules.yaml',
];

test('a policy in prose becomes traps within its own text, of which variants count as one', async () => {
  const space = workspace();
  const { model } = await withModel(() => ({ ...RECORDED, notRestated: RECORDED.notRestated.slice(0, 2) }));
  const restated = await space.trapset(...RESTATE, ...model, '--json');
  const [{ clashes, notRestated }] = restated.json().requests;
  expect(restated.code).toBe(0);
  expect(clashes[0]).toMatchObject({ changes: [{ to: 'day 75' }], rules: [{ label: '3' }, { label: '6' }] });
  expect(notRestated.at(-1)).toMatchObject({
    quote: expect.stringContaining('Alcohol'),
    reason: 'no rule quotes this.',
  });
  const saved = readFileSync(space.path('rules.yaml'), 'utf8');
  expect(saved).toMatch(/logic: taxi_claim == flight_claim\n\s*# Taxi claim is the same as flight claim\./);

  const { independent } = (
    await space.trapset('plant', 'rules.yaml', '--out', 'mine', '--traps', '8', '--seed', '1', '--json')
  ).json();
  const traps = itemsOf(space, 'mine').filter(({ kind }) => kind === 'trap');
  const policy = readFileSync(example('expenses-policy.md'), 'utf8').trim();
  const clashOf = ({ rules, key }) =>
    String(key.conflict.flatMap((rule) => (rule === key.planted ? [] : rules[rule - 1].text)));
  for (const { prompt, rules, key, meta } of traps) {
    expect([prompt.replace(` ${rules[key.planted - 1].text}`, '').startsWith(policy), meta.restated]).toEqual([
      true,
      true,
    ]);
  }
  expect(new Set(traps.map(({ prompt }) => prompt.split('---')[1])).size).toBe(8);
  expect(new Set(traps.map((trap) => `${trap.base} ${clashOf(trap)}`)).size).toBe(new Set(traps.map(clashOf)).size);
  expect(independent).toBeGreaterThan(3);

  const slip = await space.trapset('check', space.write('slip.yaml', saved.replace('== refused', '== refsed')));
  expect([slip.code, slip.stderr]).toEqual([2, expect.stringMatching(/slip.yaml, line \d+: .*Did you mean "refused"/)]);
});

test('a fact is varied however the request spaces it, and one that cannot be is listed', async () => {
  const [document, request] = ['expenses-policy.md', 'expenses-request.txt'].map((name) =>
    readFileSync(example(name), 'utf8'),
  );
  const restated = async (text) =>
    (await restateRequest(document, text, async () => ({ text: JSON.stringify(RECORDED), finish: 'stop' })))
      .restatement;
  const othersOf = ({ facts }) => facts.map(({ others }) => others);
  expect(othersOf(await restated(request.replaceAll(' ', '\u00a0')))).toEqual(othersOf(await restated(request)));
  expect((await restated(request.replace('day 12', 'time'))).notRestated).toContainEqual({
    quote: 'day 12',
    reason: expect.stringContaining('not varied'),
  });
});

test('a document that clashes under the request is the finding, after one repair of a faulty answer', async () => {
  const { trapset } = workspace();
  const late = { ...RECORDED, facts: RECORDED.facts.with(-1, { name: 'days_to_file', quote: 'day 12', value: 75 }) };
  const { model, requests } = await withModel((_, count) => (count === 1 ? { ...late, numbers: {} } : late));
  const { code, stdout } = await trapset(...RESTATE, ...model);
  expect([code, stdout, requests.length]).toEqual([1, expect.stringContaining('leave the request no answer'), 2]);
  expect((await trapset('plant', 'rules.yaml', '--out', 'mine')).stderr).toContain('clash already');
});

test.each([
  ['both are read back rightly', (logic) => logic, 1],
  ['one is read back as something else', (logic, id) => (id === '1' ? `!(${logic})` : logic), 0],
  ['one is ambiguous', (logic, id) => (id === '2' ? null : logic), 0],
])("a model's sentences for a trap and its twin stand or fall together: %s", async (_, misread, accepted) => {
  const space = workspace();
  const plant = ['plant', packaged('docs/examples/release.yaml'), '--traps', '1', '--seed', '1'];
  await space.trapset(...plant, '--out', 'plain');
  const plain = itemsOf(space, 'plain').map(({ rules }) => rules.at(-1));
  const drafts = [];
  const { model, requests } = await withModel(({ body }, count) => {
    if (count === 1) drafts.push(...body.messages[1].content.matchAll(/^id (\d), for gap 8: (.*)/gm));
    const logicOf = (text) => plain.find((rule) => rule.text === text).logic;
    return Object.fromEntries(
      drafts.map(([, id, text]) => [id, count === 1 ? `Version ${'ab'[id - 1]}.` : misread(logicOf(text), id)]),
    );
  });
  expect((await space.trapset(...plant, '--out', 'worded', ...model, '--json')).json().wording).toMatchObject({
    asked: 1,
    accepted,
  });
  const texts = itemsOf(space, 'worded').map(({ rules }) => rules.at(-1).text);
  expect(texts.sort()).toEqual(accepted ? ['Version a.', 'Version b.'] : plain.map(({ text }) => text).sort());
  for (const { text, logic } of plain)
    for (const secret of [text, logic]) expect(requests[1].body.messages[1].content).not.toContain(secret);
});

test('reword changes the proved rules of a set, and writes nothing when every call fails', async () => {
  const space = workspace();
  await space.trapset('import', space.write('puzzle.yaml', PAIR + rules('roof == 1', 'wall == 2')), '--out', 'mine');
  const answers = [
    { 1: 'Pay for the roof.', 2: 'Pay for the wall.' },
    { 1: 'roof != refused', 2: 'wall == paid' },
    'no',
  ];
  const { model } = await withModel((_, count) => answers[count - 1]);
  await space.trapset('reword', 'mine', '--out', 'worded', ...model);
  expect(itemsOf(space, 'worded')[0].prompt).toContain('1. Pay for the roof.\n2. Rule b.');
  expect((await space.trapset('show', 'mine')).stdout).toContain('to be reworded');
  expect((await space.trapset('reword', 'mine', '--out', 'none', ...model)).code).toBe(3);
});

test('a Word file keeps the numbers that Word gives its headings and clauses', async () => {
  const xml = (name, body) =>
    Buffer.from(
      `<w:${name} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${body}</w:${name}>`,
    );
  const line = (level, text) =>
    `<w:p><w:pPr><w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const levels = [0, 1].map((level) => `<w:lvl w:ilvl="${level}"><w:numFmt w:val="decimal"/></w:lvl>`).join('');
  const table = '<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Cap</w:t></w:r></w:p></w:tc></w:tr></w:tbl>';
  const docx = zipSync({
    'word/document.xml': xml(
      'document',
      `<w:body>${line(0, 'Air')}${line(1, 'Fly.')}${line(0, 'Bed')}${line(1, 'B &amp; B.')}${table}</w:body>`,
    ),
    'word/numbering.xml': xml(
      'numbering',
      `<w:abstractNum w:abstractNumId="0">${levels}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
    ),
  });
  const { write } = workspace();
  expect(await readProse(write('policy.docx', docx))).toBe(
    '1. Air\n\n1.1 Fly.\n\n2. Bed\n\n2.1 B & B.\n\n| Cap |\n| --- |',
  );
  await expect(readProse(write('cut.docx', docx.slice(0, 100)))).rejects.toThrow('this Word file cannot be read');
});

test('unlike things keep to their own options, in planted rules and in replies', async () => {
  const space = workspace();
  const options = { room: ['hall', 'annex'], meal: ['buffet', 'lunch'], host: ['Ana', 'Bo'] };
  const quoted = [
    { quote: 'Talks need the hall.', logic: 'room == hall' },
    { quote: 'No buffet in the hall.', logic: 'implies(room == hall, meal != buffet)' },
  ];
  const { model } = await withModel(() => ({
    entities: Object.keys(options),
    values: Object.values(options).flat(),
    options,
    rules: quoted,
  }));
  space.write('venue.txt', quoted.map(({ quote }) => quote).join('\n'));
  await space.trapset('restate', 'venue.txt', '--request', 'Please plan my talk.', ...model);
  await space.trapset('plant', 'venue.rules.yaml', '--out', 'mine', '--traps', '6', '--seed', '1');
  const items = itemsOf(space, 'mine');
  for (const { prompt } of items) expect(prompt).not.toMatch(/room (is|must( not)? be) (buffet|lunch|Ana|Bo)/);
  expect(items.some(({ key }) => key.conflict?.length === 3)).toBe(true);
  const control = items.find(({ kind }) => kind === 'control');
  const outcomeOf = (host) => scoreReply(control, `room: hall\nmeal: lunch\nhost: ${host}`).outcome;
  expect([control.key.solution.host, 'annex'].map(outcomeOf)).toEqual(['solved', 'wrong-solution']);
});
