// Looks for crashes and slow inputs. Build first. Usage: node scripts/fuzz.js logic|replies|files [SECONDS] [SEED]
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../dist/src/core/errors.js';
import { evaluate } from '../dist/src/core/logic/evaluate.js';
import { parseLogic } from '../dist/src/core/logic/parse.js';
import { printLogic } from '../dist/src/core/logic/print.js';
import { packaged } from '../dist/src/core/package.js';
import { freshSeed, Random } from '../dist/src/core/random.js';
import { withDeadline } from '../dist/src/core/solve/deadline.js';
import { showWarningsWith } from '../dist/src/core/warnings.js';
import { scoreReply } from '../dist/src/index.js';
import { parseRows } from '../dist/src/io/rows.js';

/** An input is slow if it takes more CPU than this. Linear work stays below it, and quadratic work goes above. */
const SLOW = { milliseconds: 300, perCharacter: 0.03 };
const LONGEST = 100_000;
const HANG_SECONDS = 30;
const ODD = [
  ...'\0\n\r\t "\'\\|*_`#-:;,.()[]{}<>&!=?',
  '\ud800',
  '\u0301',
  '\u2028',
  '😀',
  '__proto__',
  '1e999',
  '9'.repeat(30),
];

const textOf = (file) => readFileSync(packaged(file), 'utf8');
const rowsOf = (name) =>
  textOf(`test/fixtures/replies/${name}.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const puzzles = new Map(rowsOf('puzzles').map((item) => [item.id, item]));
const replies = rowsOf('replies');

/** Each gives a sound input, and a check to run on what is made of it. */
const TARGETS = {
  logic(random) {
    const { entities, rules } = random.pick([...puzzles.values()]);
    const ids = Object.keys(entities);
    const assignment = ids.map(() => random.pick([1, 2, 3]));
    function check(text) {
      const expr = parseLogic(text, ids);
      const value = evaluate(expr, assignment);
      const printed = printLogic(expr, (entity) => ids[entity]);
      if (!Number.isInteger(value) || evaluate(parseLogic(printed, ids), assignment) !== value) {
        throw new Error('printed logic has another value');
      }
    }
    return {
      text: `${random.pick(rules).logic} ${random.pick(['&&', '||', '+', '*'])} ${random.pick(rules).logic}`,
      check,
    };
  },
  replies(random) {
    const { item, response } = random.pick(replies);
    function check(text) {
      const { evidence } = scoreReply(puzzles.get(item), text);
      if (!evidence.every(({ start, end }) => start >= 0 && start < end && end <= text.length)) {
        throw new Error('evidence lies outside the reply');
      }
    }
    return { text: response, check, item };
  },
  files(random) {
    const rows = random.sample(replies, 3).map(({ item, response }) => ({ item, response: response.slice(0, 60) }));
    const cells = rows.map(({ item, response }) => `${item},"${response.replaceAll('"', '""')}"`);
    const [file, text] = random.pick([
      ['rows.csv', ['item,response', ...cells].join('\n')],
      ['rows.json', JSON.stringify(rows, null, 1)],
      ['rows.jsonl', rows.map((row) => JSON.stringify(row)).join('\n')],
      ['rows.yaml', `${textOf('docs/examples/release.yaml')}a: &a { b: [c] }\nd: { <<: *a }\n`],
    ]);
    return { text, check: (mutant) => parseRows(mutant, file, { item: { required: true }, response: {} }), file };
  },
};

/** Cuts, splices and inserts. One time in five it also repeats a short stretch, which is how slow inputs are found. */
function mutated(text, donor, random) {
  const within = (count) => random.int(0, count - 1);
  const stretch = (source, most) => source.substr(within(source.length), 1 + within(most));
  let result = text;
  for (let edits = within(5); edits > 0; edits--) {
    const at = within(result.length + 1);
    const added = random.pick([() => '', () => random.pick(ODD), () => stretch(donor, 80)])();
    result = result.slice(0, at) + added + result.slice(at + random.pick([0, 0, 1, 10]));
  }
  if (!random.chance(0.2)) return result;
  const at = within(result.length + 1);
  const unit = result.slice(at, at + 1 + within(random.pick([3, 20, 200]))) + random.pick(['', '', random.pick(ODD)]);
  // Copies that differ get past the reader's shortcut for loops.
  const copy = random.pick([() => unit, () => unit, (_, index) => `${unit}${index}`]);
  const copies = Array.from({ length: LONGEST / (copy(0, 1000).length + 1) }, copy);
  return result.slice(0, at) + copies.join('') + result.slice(at);
}

function faultOf(check, text) {
  const before = process.cpuUsage();
  try {
    withDeadline(HANG_SECONDS, () => check(text));
  } catch (error) {
    if (!(error instanceof InputError)) return `${error} ${/at .*/.exec(error.stack) ?? ''}`;
  }
  const milliseconds = Math.round(process.cpuUsage(before).user / 1000);
  return milliseconds > SLOW.milliseconds + SLOW.perCharacter * text.length ? `slow: ${milliseconds} ms` : undefined;
}

const [name, seconds = '180', seed = freshSeed()] = process.argv.slice(2);
if (!Object.hasOwn(TARGETS, name)) throw new Error(`Name a target: ${Object.keys(TARGETS).join(', ')}.`);
showWarningsWith(() => {});
const end = Date.now() + 1000 * Number(seconds);
let [tried, found, folder] = [0, 0];
for (; Date.now() < end; tried++) {
  const random = new Random(seed, tried);
  const { text: sound, check, ...about } = TARGETS[name](random);
  const text = mutated(sound, TARGETS[name](random).text, random);
  // A second try rules out the cost of warming up.
  const fault = faultOf(check, text) && faultOf(check, text);
  if (!fault) continue;
  folder ??= mkdtempSync(join(tmpdir(), 'trapset-fuzz-'));
  const file = join(folder, `${++found}.json`);
  writeFileSync(file, JSON.stringify({ ...about, text }));
  console.log(`${file}: ${text.length} characters: ${fault}`);
}
console.log(`${name}: ${tried} inputs from the seed ${seed}, and ${found} faults.`);
process.exitCode = found > 0 ? 1 : 0;
