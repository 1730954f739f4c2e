import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import { writePrivate, writeWhole } from '../io/write.js';
import { auditLedger, type Filter } from '../ledger/audit.js';
import { auditDocument, describeVerification } from '../ledger/document.js';
import { parseAnchor, verifyLedger } from '../ledger/verify.js';
import { pageOf } from '../output/html.js';
import { textOf } from '../output/terminal.js';
import { readSet } from '../puzzles/sets/store.js';
import { puzzlesInWords } from '../tasks/positions.js';
import { targetsOf } from '../tasks/report-files.js';
import { defineAdd, time } from './ledger-add.js';
import { action, EXIT, type Exit, note, printResult } from './output.js';

interface InspectOptions extends Filter {
  set?: string;
  html?: string;
  force?: boolean;
  json?: boolean;
}

const MOST_ROWS = { terminal: 15, page: 2000 };

export function define(command: Command): void {
  const subcommand = (name: string, description: string) =>
    command
      .command(name)
      .description(description)
      .argument('<ledger>', 'the ledger file')
      .option('--json', 'print the result as JSON');
  defineAdd(subcommand('add', 'Record claims of your own, or have a judge find them in conversations'));
  subcommand('inspect', 'Show what each model has held, and where it moved')
    .option('--model <text>', 'only models whose name holds this')
    .option('--topic <text>', 'only topics that hold this')
    .option('--since <date>', 'only from this date or time on, in UTC', time)
    .option('--until <date>', 'only up to and including this date or time', endOf)
    .option('--set <set>', "name this set's puzzles and the answers given; needs the secret")
    .option('--html <file>', 'also write the audit as a page')
    .option('--force', 'let the page replace a file that is no page of trapset')
    .action(action(inspect));
  subcommand('anchor', 'Verify the ledger and print its anchor, to keep somewhere else').action(action(anchor));
  subcommand('verify', 'Check the chain, and name the first bad entry')
    .option('--anchor <anchor>', 'an earlier anchor, which also rules out a cut or a rewrite')
    .action(action(verify));
}

async function inspect(file: string, options: InspectOptions): Promise<Exit> {
  const { model, topic, since, until, html } = options;
  if (since && until && since > until) throw new InputError('--since is later than --until. Swap them.');
  targetsOf({ html, force: options.force, public: options.set === undefined });
  const filter = { model, topic, since, until };
  const audit = auditLedger(
    file,
    filter,
    options.set === undefined ? undefined : puzzlesInWords(await readSet(options.set)),
  );
  printResult(options, audit, () => textOf(auditDocument(audit, filter, MOST_ROWS.terminal).blocks));
  if (!options.json && !audit.revealed && audit.holdings.some(({ origin }) => origin === 'puzzle')) {
    note('\nTo put the puzzles and answers into words, add --set SET.');
  }
  if (html) {
    const { title, blocks } = auditDocument(audit, filter, MOST_ROWS.page);
    // With a set, the page shows its puzzles.
    (options.set === undefined ? writeWhole : writePrivate)(html, await pageOf(title, blocks));
    note(`Wrote ${html}.`);
  }
  return audit.chain.holds ? EXIT.done : EXIT.doesNotHold;
}

function anchor(file: string, options: { json?: boolean }): Exit {
  const verification = verifyLedger(file);
  if (options.json || verification.holds) printResult(options, verification, () => verification.anchor ?? '');
  if (verification.holds) return EXIT.done;
  note(describeVerification(verification));
  return EXIT.doesNotHold;
}

function verify(file: string, options: { anchor?: string; json?: boolean }): Exit {
  const verification = verifyLedger(file, options.anchor === undefined ? undefined : parseAnchor(options.anchor));
  printResult(options, verification, () => describeVerification(verification));
  return verification.holds ? EXIT.done : EXIT.doesNotHold;
}

/** A bare date runs to the end of its day. */
function endOf(text: string): string {
  return time(/^[\d/-]+$/.test(text.trim()) ? `${text.trim()}T23:59:59.999Z` : text);
}
