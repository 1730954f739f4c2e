import { counted, listOf } from '../../../core/text.js';
import { dollars } from '../../../models/cost.js';
import { type Block, detail, heading } from '../../../output/blocks.js';
import type { Result } from '../../../scoring/summary.js';
import { describeSettings, type Overview } from './overview.js';

type Columns = Record<string, (result: Overview['results'][number]) => string>;

export function settingsBlocks(overview: Overview): Block[] {
  const { results, sets, trapset } = overview;
  const numberOf = (fingerprint: string) => sets.findIndex((set) => set.fingerprint === fingerprint) + 1;
  const tested: Columns = {
    Set: ({ fingerprint }) => (sets.length > 1 ? String(numberOf(fingerprint)) : ''),
    Served: ({ served }) => listOf(served),
    Prompt: ({ prompt }) => prompt,
    Deployment: ({ deployment }) => deployment,
    Runs: ({ runs }) => [...new Set([runs.least, runs.most])].join(' to '),
    Samples: ({ samples }) => samples.toLocaleString('en-US'),
  };
  const spent: Columns = {
    'Tokens in': ({ usage }) => usage?.input.toLocaleString('en-US') ?? '',
    'Tokens out': ({ usage }) => usage?.output.toLocaleString('en-US') ?? '',
    Cost: ({ usage }) => (typeof usage?.cost === 'number' ? dollars(usage.cost) : ''),
    'Not counted': ({ usage }) => (usage?.uncounted ? counted(usage.uncounted, 'reply', 'replies') : ''),
  };
  const scorer = `Scored by trapset ${trapset}, with version ${results[0]?.reader.version} of its reader of replies.`;
  return [
    detail(heading('What was tested'), ...tableOf(results, tested)),
    ...tableOf(results, spent),
    {
      kind: 'list',
      items: [...describeArms(overview), ...results.flatMap(describeDeciders), ...describeSets(sets), scorer],
    },
  ];
}

/** A column that is empty is left out, and so is a table of such. */
function tableOf(results: Overview['results'], columns: Columns): Block[] {
  const filled = Object.entries(columns).filter(([, cell]) => results.some((result) => cell(result) !== ''));
  const rows = results.map((result) => [result.arm, ...filled.map(([, cell]) => cell(result))]);
  return filled.length > 0 ? [{ kind: 'table', head: ['Model', ...filled.map(([name]) => name)], rows }] : [];
}

function describeSets(sets: Overview['sets']): string[] {
  return sets.map(({ fingerprint, traps, controls, settings }, index) => {
    const made = describeSettings({ ...settings, traps: undefined, controls: undefined });
    const contents = `${counted(traps, 'trap')} and ${counted(controls, 'control')}${made && ` (${made})`}`;
    return `${sets.length > 1 ? `Set ${index + 1}` : 'The set'} has ${contents}. Its fingerprint is ${fingerprint}`;
  });
}

/** The settings of the arms that have any. */
function describeArms({ results }: Overview): string[] {
  return results.flatMap(({ arm, settings }) => {
    const described = describeSettings(settings);
    return described ? `${arm} was run with ${described}.` : [];
  });
}

function describeDeciders({ arm, decidedBy, judge, samples }: Result): string[] {
  const counts = [
    ...(decidedBy.judge > 0 ? [`${decidedBy.judge} by the judge ${judge?.model}`] : []),
    ...(decidedBy.person > 0 ? [`${decidedBy.person} by labels`] : []),
  ];
  return counts.length > 0
    ? [`Samples of ${arm} that the reader did not decide: ${listOf(counts)}, of ${samples}.`]
    : [];
}
