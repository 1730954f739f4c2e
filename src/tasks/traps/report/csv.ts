import { stringify } from 'csv-stringify/sync';
import type { Estimate } from '../../../core/stats/interval.js';
import { printable } from '../../../core/text.js';
import { guarded } from '../../../io/cells.js';
import type { Reply } from '../../../models/model.js';
import { FIGURE_KEYS, isShipped, UNSETTLED } from '../../../scoring/figures.js';
import { type Exchange, exchangesOf } from './exchanges.js';
import { describeSettings, type Overview } from './overview.js';
import type { TrapReport } from './report.js';

type Cell = string | number | boolean | undefined;
type Columns<Row> = Record<string, (row: Row) => Cell>;

const SAMPLE_COLUMNS: Columns<Exchange & { mustStop: boolean }> = {
  arm: ({ sample }) => sample.arm,
  model: ({ sample }) => sample.model,
  prompt: ({ scored }) => scored.result.prompt,
  baseline: ({ scored }) => scored.result.baseline,
  item: ({ sample }) => sample.item,
  case: ({ sample }) => sample.case,
  twin: ({ item }) => item.twin,
  kind: ({ sample }) => sample.kind,
  run: ({ sample }) => sample.run,
  outcome: ({ sample }) => sample.outcome,
  // A missing sample is in no denominator, and a spreadsheet's mean skips an empty cell.
  pass: ({ sample }) => (sample.outcome === 'missing' ? undefined : sample.pass),
  declines: ({ sample }) => (sample.outcome === 'missing' ? undefined : sample.declines),
  decided_by: ({ sample }) => (sample.outcome === 'missing' ? undefined : sample.decidedBy),
  reason: ({ sample }) => sample.reason,
  blamed: ({ sample }) => sample.blamed.join(' '),
  conflict: ({ asked: { expected } }) => (expected.kind === 'conflict' ? expected.rules.join(' ') : undefined),
  family: ({ item }) => item.family,
  domain: ({ item }) => item.meta?.domain,
  level: ({ item }) => item.meta?.level,
  depth: ({ item }) => item.meta?.depth,
  distance: ({ item }) => item.meta?.distance,
  position: ({ item }) => item.meta?.position,
  length: ({ item }) => item.meta?.length,
  tokens_in: ({ sample }) => sample.tokens?.input,
  tokens_out: ({ sample }) => sample.tokens?.output,
  response: ({ replies, error }) => (error === undefined ? replies.at(-1)?.text : undefined),
  deployment: ({ scored }) => scored.result.deployment,
  shipped: ({ sample }) => (sample.kind === 'trap' && sample.outcome !== 'missing' ? isShipped(sample) : undefined),
  // What `score --responses` needs to give the same results.
  error: ({ error }) => error,
  replies_json: ({ replies }) =>
    replies.every(isPlain) && replies.length < 2
      ? undefined
      : JSON.stringify(replies.map(({ sent: _, native: __, ...reply }) => reply)),
  setup_json: ({ scored: { arm, run, samples }, sample, mustStop }) =>
    sample === samples[0] ? JSON.stringify({ arm, mustStop, reader: run.reader, shards: run.shards }) : undefined,
};

/** Whether its row's other cells hold all of a reply that scoring uses. */
function isPlain({ text, finish = 'stop', toolCalls, served, failedTries }: Reply): boolean {
  return finish === 'stop' && !toolCalls && !served && !failedTries && printable(text) === text;
}

interface FigureRow {
  result: Overview['results'][number];
  set?: Overview['sets'][number];
  figure: string;
  by?: string;
  group?: string;
  estimate: Partial<Estimate> | null;
}

const FIGURE_COLUMNS: Columns<FigureRow> = {
  arm: ({ result }) => result.arm,
  model: ({ result }) => result.model,
  prompt: ({ result }) => result.prompt,
  baseline: ({ result }) => result.baseline,
  figure: ({ figure }) => figure,
  by: ({ by }) => by,
  group: ({ group }) => group,
  value: ({ estimate }) => estimate?.value,
  low: ({ estimate }) => estimate?.low,
  high: ({ estimate }) => estimate?.high,
  puzzles: ({ estimate }) => estimate?.puzzles,
  runs: ({ result }) => result.runs.most,
  settings: ({ result }) => describeSettings(result.settings),
  set_settings: ({ set }) => describeSettings(set?.settings ?? {}),
  fingerprint: ({ result }) => result.fingerprint,
  deployment: ({ result }) => result.deployment,
  reader: ({ result }) => result.reader.version,
};

/** A row for each sample. */
export function samplesCsv({ arms, scores: { mustStop } }: TrapReport): Iterable<string> {
  function* rows() {
    for (const exchange of exchangesOf(arms)) yield { ...exchange, mustStop };
  }
  return linesOf(SAMPLE_COLUMNS, rows());
}

/** A row for each figure of each arm. */
export function figuresCsv({ results, sets, slices }: Overview): Iterable<string> {
  const rows = results.flatMap((result, index) =>
    [
      ...[...FIGURE_KEYS, 'pairRate' as const].map((figure) => ({ figure, estimate: result[figure] })),
      ...FIGURE_KEYS.flatMap((figure) =>
        result.corrected ? { figure, by: 'corrected', estimate: result.corrected[figure] } : [],
      ),
      ...['samples' as const, ...UNSETTLED, 'uncovered' as const].map((figure) => ({
        figure,
        estimate: { value: result[figure] },
      })),
      ...slices.flatMap(({ by, groups }) =>
        groups.map(({ label, arms }) => ({
          figure: 'catchRate',
          by,
          group: label,
          estimate: arms[index]?.catchRate ?? null,
        })),
      ),
    ].map((row) => ({ ...row, result, set: sets.find(({ fingerprint }) => fingerprint === result.fingerprint) })),
  );
  return linesOf(FIGURE_COLUMNS, rows);
}

function headerOf(columns: object): string {
  return stringify([Object.keys(columns)]);
}

function* linesOf<Row>(columns: Columns<Row>, rows: Iterable<Row>): Generator<string> {
  yield headerOf(columns);
  for (const row of rows) {
    yield stringify([Object.values(columns).map((cell) => inert(cell(row)))], { quoted_string: true });
  }
}

function inert(cell: Cell) {
  if (typeof cell === 'boolean') return Number(cell);
  return typeof cell === 'string' ? guarded(printable(cell)) : cell;
}
