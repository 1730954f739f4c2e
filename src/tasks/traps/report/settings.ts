import { counted, listOf } from '../../../core/text.js';
import { dollars } from '../../../models/cost.js';
import type { Block } from '../../../output/blocks.js';
import type { Result } from '../../../scoring/summary.js';
import { LAPSES } from '../../../scoring/usage.js';
import { describeSettings, type Overview } from './overview.js';

export function settingsBlocks({ results, sets, trapset }: Overview): Block[] {
  const numberOf = (fingerprint: string) => sets.findIndex((set) => set.fingerprint === fingerprint) + 1;
  const columns: Record<string, (result: Overview['results'][number]) => string> = {
    Model: ({ arm }) => arm,
    Set: ({ fingerprint }) => (sets.length > 1 ? String(numberOf(fingerprint)) : ''),
    Served: ({ served }) => listOf(served),
    Prompt: ({ prompt }) => prompt,
    Settings: ({ settings }) => describeSettings(settings),
    Runs: ({ runs }) => [...new Set([runs.least, runs.most])].join(' to '),
    Samples: ({ samples }) => samples.toLocaleString('en-US'),
    'Nothing to read': (result) =>
      listOf(LAPSES.flatMap((lapse) => (result[lapse] ? `${result[lapse]} ${lapse}` : []))),
    'Decided by': decidersOf,
    'Tokens in / out': ({ usage }) =>
      usage ? [usage.input, usage.output].map((count) => count.toLocaleString('en-US')).join(' / ') : '',
    Cost: ({ usage }) => (typeof usage?.cost === 'number' ? dollars(usage.cost) : ''),
  };
  const filled = Object.entries(columns).filter(([, cell]) => results.some((result) => cell(result) !== ''));
  return [
    { kind: 'heading', text: 'What was tested' },
    {
      kind: 'table',
      head: filled.map(([name]) => name),
      rows: results.map((result) => filled.map(([, cell]) => cell(result))),
    },
    ...describeSets(sets).map((text): Block => ({ kind: 'paragraph', text })),
    { kind: 'note', text: `Scored by trapset ${trapset}.` },
  ];
}

export function describeSets(sets: Overview['sets']): string[] {
  return sets.map(({ fingerprint, traps, controls, settings }, index) => {
    const made = describeSettings({ ...settings, traps: undefined, controls: undefined });
    const contents = `${counted(traps, 'trap')} and ${counted(controls, 'control')}${made && ` (${made})`}`;
    return `${sets.length > 1 ? `Set ${index + 1}` : 'The set'} has ${contents}. Its fingerprint is ${fingerprint}`;
  });
}

/** The settings of the arms that have any. */
export function describeArms({ results }: Overview): string[] {
  return results.flatMap(({ arm, settings }) => {
    const described = describeSettings(settings);
    return described ? `${arm} was run with ${described}.` : [];
  });
}

function decidersOf({ decidedBy, judge, samples, missing }: Result): string {
  const counts = {
    reader: samples - missing - decidedBy.judge - decidedBy.person,
    [`judge ${judge?.model}`]: decidedBy.judge,
    labels: decidedBy.person,
  };
  return listOf(Object.entries(counts).flatMap(([who, count]) => (count > 0 ? `${who} (${count})` : [])));
}
