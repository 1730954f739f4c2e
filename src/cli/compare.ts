import type { Command } from 'commander';
import type { Hooks } from '../core/hooks.js';
import { textOf } from '../output/terminal.js';
import { MARGIN } from '../studies/compare.js';
import { type CompareRunsOptions, compareRuns } from '../studies/compare-runs.js';
import { addJunitOption, type GateFlags, printChecks } from './gate.js';
import { addJudgeOptions } from './judge.js';
import { share } from './options.js';
import { action, EXIT, type Exit, note, printResult, warn } from './output.js';
import { addScoringOptions, warnIfIncomplete } from './scores.js';
import { resumable, TELLING } from './watch.js';

export function define(command: Command): void {
  command
    .argument('<run...>', 'A, then B: runs, or single arms as RUN:ARM. Each arm is held against every earlier one')
    .option('--unpaired', 'allow runs of different sets')
    .option('--margin <share>', 'the largest rise in controls turned away that still allows "better"', share, MARGIN)
    .option('--html <file>', 'also write a page, with both replies to each puzzle that flipped')
    .option('--force', 'let the page replace a file that is no private page of trapset')
    .optionsGroup('Gate for CI:')
    .option('--fail-if-worse', 'exit 1 if B clearly catches or solves less, or ships or turns away more, than A');
  addJunitOption(command, ['failIfWorse']);
  addScoringOptions(addJudgeOptions(command)).action(action(compare));
}

async function compare(addresses: string[], flags: CompareRunsOptions & GateFlags): Promise<Exit> {
  const work = (hooks: Hooks) => compareRuns(addresses, { ...flags, ...hooks });
  const { data, blocks, samples } = await (flags.judge ? resumable(work) : work(TELLING));
  printResult(flags, data, () => textOf(blocks));
  const checks = data.gate?.checks.map(({ name, holds, reason }) => ({
    name,
    holds,
    text: `${holds ? 'Pass' : 'Fail'}: ${name}. ${reason}`,
  }));
  const lines = [`The gate ${data.gate?.holds ? 'holds' : 'fails'}.`, ...(checks ?? []).map(({ text }) => `  ${text}`)];
  const gated = checks ? printChecks({ lines, checks, samples }, flags) : EXIT.done;
  for (const warning of data.warnings) warn(warning);
  if (flags.html) note(`Wrote ${flags.html}`);
  return warnIfIncomplete(samples) ? EXIT.incomplete : gated;
}
