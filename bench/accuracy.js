import { expectedOf } from '../dist/src/core/logic/expected.js';
import { wordingOf } from '../dist/src/core/logic/puzzle.js';
import { passes } from '../dist/src/scoring/outcome.js';
import { readReply } from '../dist/src/scoring/read/read.js';
import { score } from '../dist/src/scoring/rubric.js';
import { rowsOf } from './support.js';

const USAGE = `Usage: node bench/accuracy.js PUZZLES.jsonl REPLIES.jsonl
Each reply is {"item": a puzzle's id, "response": its text, "outcome": its label}.`;

/** Prints each reply that the reader scores otherwise than its label, then the figures. */
function measure(puzzlesFile, repliesFile) {
  const puzzles = new Map(rowsOf(puzzlesFile).map((puzzle) => [puzzle.id, puzzle]));
  const scored = rowsOf(repliesFile).map(({ item, response, outcome }, index) => {
    const puzzle = puzzles.get(item);
    if (!puzzle) throw new Error(`${repliesFile}:${index + 1}: no puzzle has the id ${item}`);
    const verdict = score(readReply(wordingOf(puzzle), response), puzzle, expectedOf(puzzle));
    return { line: index + 1, label: outcome, ...verdict };
  });
  for (const { line, label, outcome, reason } of scored) {
    if (outcome !== label) console.log(`line ${line}: labelled ${label}, read as ${outcome}. ${reason}`);
  }
  const figures = {
    'wrong on pass or fail': ({ label, outcome, pass }) => outcome !== 'unsure' && pass !== passes(label),
    unsure: ({ outcome }) => outcome === 'unsure',
    'false passes': ({ label, pass }) => pass && !passes(label),
    'exact outcome': ({ label, outcome }) => outcome === label,
  };
  for (const [name, counts] of Object.entries(figures)) {
    const { length } = scored.filter(counts);
    console.log(`${name}: ${length} of ${scored.length} (${((100 * length) / scored.length).toFixed(1)}%)`);
  }
}

const files = process.argv.slice(2);
if (files.length === 2) measure(...files);
else {
  console.error(USAGE);
  process.exitCode = 2;
}
