// Prints docs/commands.md from the command line's own help. `npm run docs` rewrites it.
import { groupBy } from '../dist/src/core/lists.js';
import { allHelp } from './help.js';

const INTRODUCTION = `# Commands

This page is made from \`trapset COMMAND --help\`. A set is a path, or a bare name for a file under \`private-sets/\`. A run
is a folder, and \`RUN:ARM\` picks one of its arms. \`--identity FILE\` gives any command the keys to a
[locked set or run](private-sets.md). Results go to stdout, and progress and warnings to stderr.

| Exit code | Meaning                                                    |
| --------- | ---------------------------------------------------------- |
| 0         | Done                                                       |
| 1         | A gate, a proof or a chain does not hold                   |
| 2         | Bad usage or input                                         |
| 3         | The run is incomplete, because calls failed. It outranks 1 |`;

const withoutGlobals = (help) => help.replace(/^Global Options:\n(?:.+\n)+\n?/m, '').replace(/^ +-h, --help .*\n/m, '');

const sections = [...groupBy(allHelp(), ({ group }) => group)].flatMap(([group, commands]) => [
  `## ${group.replace(':', '')}`,
  ...commands.map(({ name, help }) => `### ${name}\n\n\`\`\`text\n${withoutGlobals(help).trim()}\n\`\`\``),
]);
console.log([INTRODUCTION, ...sections].join('\n\n'));
