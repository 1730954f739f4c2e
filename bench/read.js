import { wordingOf } from '../dist/src/core/logic/puzzle.js';
import { readReply } from '../dist/src/scoring/read/read.js';
import { fixture } from './support.js';

const MEGABYTE = 1_000_000;

/** In CPU time, which other work on the machine disturbs less than it does the clock. */
function seconds(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

export default async function read() {
  const wordings = new Map(fixture('puzzles').map((puzzle) => [puzzle.id, wordingOf(puzzle)]));
  const replies = fixture('replies');
  const readAll = () => replies.map(({ item, response }) => readReply(wordings.get(item), response));
  const rounds = 20;
  const rate = () => Math.round((rounds * replies.length) / seconds(() => Array.from({ length: rounds }, readAll)));
  const [cold, , warm] = [rate(), rate(), rate()];
  console.log(
    `read: ${cold} replies/s over the first ${rounds * replies.length}, and ${warm} once the code is compiled`,
  );

  const [[id, wording]] = wordings;
  const own = replies.filter(({ item }) => item === id).map(({ response }) => response.split('</think>').at(-1));
  const long = {
    'ordinary replies': `${own.join('\n\n')}\n\n`,
    'one endless sentence': 'the audit is on Monday and rule 5 conflicts with rule 13 but ',
    'one table': '| Monday | audit | 4 |\n',
    'short claims': 'Rules 5 and 13 conflict.\n',
    'one word': 'a',
    'one-letter lines': 'a\n',
  };
  for (const [name, text] of Object.entries(long)) {
    const loop = text.repeat(Math.ceil(MEGABYTE / text.length));
    // The reader skips the middle of a loop, so each text is also timed with no two lines alike.
    const varied = loop.replace(/(?<=.)\n/g, (_, offset) => ` x${offset.toString(36)}\n`).slice(0, MEGABYTE);
    const [looped, whole] = [loop, varied].map((reply) => seconds(() => readReply(wording, reply)).toFixed(2));
    console.log(`read: 1 MB of ${name} in ${looped} s, or ${whole} s with every line different`);
  }
}
