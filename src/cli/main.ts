#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { codeOf, Incomplete, InputError, Undecided } from '../common/errors.js';
import { VERSION } from '../common/package.js';
import { printable } from '../common/text.js';
import { showWarningsWith } from '../common/warnings.js';
import { COMMANDS } from './commands.js';
import { EXIT, note, warn } from './output.js';

// V8 would compile the reader's long patterns twice, which took a quarter of a short command's time.
setFlagsFromString('--no-regexp-tier-up');

// A reader that closes the pipe, as `head` does, has all that it wants.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
}

const program: Command = new Command('trapset')
  .description('Tests whether a language model notices when a task cannot be done as stated.')
  .version(VERSION)
  .option('--identity <file>', 'secret keys that open locked sets and runs (or TRAPSET_IDENTITY)')
  .configureOutput({ outputError: (text, write) => write(printable(text)) })
  .configureHelp({ showGlobalOptions: true })
  .hook('preAction', async () => (await import('./keys.js')).offerKeys(program.opts().identity))
  .exitOverride();
showWarningsWith(warn);

const [first, second] = process.argv
  .slice(2)
  .filter((word, index, all) => !/^--identity(=|$)/.test(word) && all[index - 1] !== '--identity');
const chosen = first === 'help' ? second : first;
for (const { name, group, summary, examples, load } of COMMANDS) {
  const command = program.command(name).helpGroup(group).description(summary);
  command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  trapset ${example}`).join('\n')}`);
  // Only the chosen command's code is loaded, which keeps --help quick.
  if (name === chosen) (await load()).define(command);
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  } else if (error instanceof InputError) {
    note(`error: ${error.message}`);
    process.exitCode = EXIT.badInput;
  } else if (error instanceof Incomplete) {
    note(`stopped: ${error.message}`);
    process.exitCode = EXIT.incomplete;
  } else if (error instanceof Undecided) {
    note(`error: no verdict: ${error.message}.`);
    process.exitCode = EXIT.badInput;
  } else {
    throw error;
  }
}
