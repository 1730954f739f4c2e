import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { InputError, refuseOptions } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { at } from '../core/lists.js';
import { counted, flagOf, quoted, someOf } from '../core/text.js';
import { findSet, readSet } from '../puzzles/sets/store.js';
import { mergeShards } from '../runs/merge.js';
import type { Run } from '../runs/run.js';
import { describeShards } from '../runs/shards.js';
import { findRun, saveRun } from '../runs/store.js';
import type { Label } from '../scoring/decision.js';
import type { Explanation } from '../scoring/explain.js';
import type { Coverage, LogParser, Responses, SkippedRow } from '../scoring/responses.js';
import { readResponses } from '../scoring/responses.js';
import { applyLabels, copyRulings } from '../scoring/rulings.js';
import type { JudgeOptions } from './judging.js';
import { judgeFrom, judgeRun } from './judging.js';
import { open, opened } from './open.js';
import type { Report } from './report.js';
import { reportOn } from './report.js';
import { loadLabels, useLabels } from './review.js';
import { adviseLocking } from './run.js';
import type { OpenedRun, ReportOptions } from './task.js';
export interface ScoringOptions extends ReportOptions, JudgeOptions, Coverage {
  /** A file of replies that were made elsewhere. The source is then the set that they answer. */
  responses?: string;
  /** A new folder in which to keep those as a run. */
  out?: string;
  /** A file of people's labels, which outrank the reader and the judge. The run keeps them. */
  labels?: string;
  /** Say why samples got their verdicts: all, those of one outcome, or those of one item. */
  explain?: string | true;
}

export interface ScoreReport extends Report {
  explanations?: Explanation[];
}

const MOST_LISTED = 5;

/** Scores a stored run, or replies that were made elsewhere. `parseLog` reads other tools' logs. */
export async function scoreSource(source: string, options: ScoringOptions, parseLog?: LogParser): Promise<ScoreReport> {
  // A fault in the options is found before a large file is read.
  await judgeFrom(options);
  const { loaded, restored, ...leftOut } = await load(source, options, parseLog);
  const made = await scoreOpened(loaded, options, restored);
  return { ...made, data: { ...made.data, ...leftOut } };
}

export async function scoreOpened(
  loaded: OpenedRun,
  options: ScoringOptions,
  restored: Label[] = [],
): Promise<ScoreReport> {
  const judge = await judgeFrom(options);
  const { task } = loaded;
  refuseOptions(options, task.refuses ?? {}, task.title);
  // The labels are read before anything is stored or paid for, so that a faulty file leaves no trace.
  const given = options.labels === undefined ? undefined : await loadLabels(loaded, options.labels, options);
  const { out, explain } = options;
  const target = out === undefined ? loaded : opened(out, saveRun(out, loaded.run), task);
  if (out !== undefined) adviseLocking(target.run.set, out, options);
  const { run, rulings } = target;
  if (restored.length > 0) applyLabels(run, rulings, restored);
  const labels = given && useLabels(target, given, options);
  await judgeRun(target, judge, options);
  const explanations =
    explain === undefined ? undefined : task.explain?.(run, explain === true ? undefined : explain, options, rulings);
  const made = await reportOn([target], options);
  return { ...made, explanations, data: { ...made.data, labels, explanations } };
}

async function load(
  source: string,
  options: ScoringOptions,
  parseLog?: LogParser,
): Promise<Partial<Omit<Responses, 'run'>> & { loaded: OpenedRun }> {
  const { responses: file, onWarning } = options;
  if (file === undefined) {
    if (existsSync(findSet(source)) && statSync(findSet(source)).isFile() && !findRun(source)) {
      throw new InputError(`${source} is not a run. To score replies to a set, add --responses FILE.`);
    }
    const stray = (['out', 'subset', 'shard', 'deployment'] as const).find((option) => options[option] !== undefined);
    if (stray) throw new InputError(`${flagOf(stray)} goes with --responses. A run is stored already.`);
    return { loaded: await open(source) };
  }
  const { run, ...rest } = await readResponses(file, await readSet(source), parseLog, options);
  function warnOf(rows: SkippedRow[], which: string): void {
    const places = rows.map(({ item, line }) => (line === undefined ? quoted(item) : `${quoted(item)} (line ${line})`));
    if (rows.length > 0)
      onWarning?.(`${file}: left out ${counted(rows.length, 'row')} ${which}: ${someOf(places, MOST_LISTED)}.`);
  }
  warnOf(rest.unknown, `whose item is not in the ${options.shard ? 'shard' : 'set'}`);
  warnOf(rest.repeated, 'that repeated the item, model and run of an earlier one');
  const { length } = rest.unanswered;
  if (length > 0)
    onWarning?.(`${file}: no reply to ${counted(length, 'item')}: ${someOf(rest.unanswered, MOST_LISTED)}.`);
  const { TRAPS } = await import('./traps/task.js');
  return { ...rest, loaded: opened(source, run, TRAPS) };
}

/** Joins all the shards of a run in a new folder. */
export async function merge(shards: string[], out: string, options: ReportOptions & Hooks): Promise<Report> {
  const parts: OpenedRun[] = [];
  for (const name of shards) parts.push(await open(name));
  const whole = mergeShards(parts);
  if (whole.shards) {
    throw new InputError(
      `this is only ${describeShards(whole.shards)}. Give them all, or see these with "trapset report".`,
    );
  }
  // An interrupt may have come after the run was saved, and before it was scored.
  const earlier = findRun(out) === out ? await open(out) : undefined;
  if (earlier && digestOfCalls(earlier.run) === digestOfCalls(whole)) return reportOn([earlier], options);
  const run = saveRun(out, whole, (folder) => copyRulings(whole, folder));
  adviseLocking(run.set, out, options);
  return reportOn([opened(out, run, at(parts, 0).task)], options);
}

function digestOfCalls({ calls }: Run): string {
  const hash = createHash('sha256');
  for (const call of calls()) hash.update(JSON.stringify(call));
  return hash.digest('hex');
}
