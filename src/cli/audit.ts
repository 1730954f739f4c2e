import type { Command } from 'commander';
import { counted } from '../core/text.js';
import { documentsOf } from '../deployments/setting.js';
import { table, wrap } from '../output/layout.js';
import { type Audit, auditItems, MOST_AUC } from '../puzzles/audit/audit.js';
import { readSet } from '../puzzles/sets/store.js';
import { action, EXIT, type Exit, printResult } from './output.js';

const LABELS: Record<keyof Audit['features'], string> = {
  length: 'Length',
  forms: 'Forms of rule',
  pairs: 'Rules that share a pair of entities',
  words: 'Words',
  documents: "A workspace's names, lengths and order",
  all: 'All together',
};

const FINDINGS: Record<Audit['verdict'], string> = {
  'no-tell': `No tell: shallow features stay at or below an AUC of ${MOST_AUC}.`,
  tell: `A tell: shallow features pass an AUC of ${MOST_AUC}, so a model could spot traps without reasoning.`,
  'cannot-tell': `Cannot tell: an interval reaches both sides of an AUC of ${MOST_AUC}. A larger set would settle it.`,
};

export function define(command: Command): void {
  command.argument('<set>', 'the set to audit').option('--json', 'print the result as JSON').action(action(audit));
}

async function audit(name: string, options: { json?: boolean }): Promise<Exit> {
  const set = await readSet(name);
  const { items, settings } = set;
  const result = auditItems(items, (item) => documentsOf(item, set));
  const exempt = settings?.blatant === true;
  const rows = Object.entries(result.features).map(([kind, { value, low, high }]) => [
    LABELS[kind as keyof typeof LABELS],
    `${value.toFixed(3)} (${low.toFixed(2)}-${high.toFixed(2)})`,
  ]);
  printResult(options, { ...result, exempt }, () =>
    [
      FINDINGS[result.verdict],
      ...(exempt ? ['The set was made with --blatant, which does not match its twins, so it is exempt.'] : []),
      '',
      ...table([['Features', 'AUC (95% interval)'], ...rows]),
      '',
      ...wrap(
        `AUC is the chance that a classifier ranks a trap above a control: 0.5 is a coin toss, and 1 is certain. It was cross-validated over ${counted(result.units, 'puzzle')}, with twins kept together.`,
      ),
    ].join('\n'),
  );
  return result.verdict === 'tell' && !exempt ? EXIT.doesNotHold : EXIT.done;
}
