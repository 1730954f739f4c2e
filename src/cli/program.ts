import { Command, CommanderError } from 'commander';
import { Incomplete, InputError, Undecided } from '../core/errors.js';
import { VERSION } from '../core/package.js';
import { printable } from '../core/text.js';
import { showWarningsWith } from '../core/warnings.js';
import { COMMANDS } from './commands.js';
import { EXIT, note, warn } from './output.js';

/** Carries out one command line, and returns its exit code. */
export async function runProgram(words: string[]): Promise<number> {
  showWarningsWith(warn);
  try {
    await (await programFor(words)).parseAsync(words, { from: 'user' });
    return EXIT.done;
  } catch (error) {
    return exitOn(error);
  }
}

async function programFor(words: string[]): Promise<Command> {
  const program: Command = new Command('trapset')
    .description('Tests whether a language model notices when a task cannot be done as stated.')
    .version(VERSION)
    .option('--identity <file>', 'secret keys that open locked sets and runs (or TRAPSET_IDENTITY)')
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .configureHelp({ showGlobalOptions: true })
    .hook('preAction', async () => (await import('./keys.js')).offerKeys(program.opts().identity))
    .exitOverride();
  const [first, second] = words.filter((word, at) => !/^--identity(=|$)/.test(word) && words[at - 1] !== '--identity');
  const chosen = first === 'help' ? second : first;
  for (const { name, group, summary, examples, load } of COMMANDS) {
    const command = program.command(name).helpGroup(group).description(summary);
    command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  trapset ${example}`).join('\n')}`);
    // Only the chosen command's code is loaded, which keeps --help quick.
    if (name === chosen) (await load()).define(command);
  }
  return program;
}

function exitOn(error: unknown): number {
  if (error instanceof CommanderError) {
    return error.code === 'trapset.exit' || error.exitCode === 0 ? error.exitCode : EXIT.badInput;
  }
  if (error instanceof InputError) note(`error: ${error.message}`);
  else if (error instanceof Undecided) note(`error: no verdict: ${error.message}.`);
  else if (error instanceof Incomplete) note(`stopped: ${error.message}`);
  else throw error;
  return error instanceof Incomplete ? EXIT.incomplete : EXIT.badInput;
}
