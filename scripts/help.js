import { execFileSync } from 'node:child_process';
import { COMMANDS } from '../dist/src/cli/commands.js';
import { MAIN } from './support.js';

/** The help of every command, subcommands such as `ledger add` included. */
export function allHelp() {
  return COMMANDS.flatMap(({ name, group }) => helpOf(name).map((each) => ({ ...each, group })));
}

function helpOf(name) {
  const help = execFileSync(process.execPath, [MAIN, ...name.split(' '), '--help'], { encoding: 'utf8' });
  const listed = /^Commands:\n((?:.+\n)+)/m.exec(help)?.[1] ?? '';
  const children = (listed.match(/(?<=^ {2})[a-z]+/gm) ?? []).filter((child) => child !== 'help');
  return [{ name, help }, ...children.flatMap((child) => helpOf(`${name} ${child}`))];
}
