import { counted, listOf } from '../../core/text.js';
import type { Findings } from './findings.js';

export function describeFindings(findings: Findings): string {
  const { clashes, cutShort, assumed, notChecked } = findings;
  const sections = [
    [headline(findings)],
    ...clashes.map(describeClash),
    clashes.length > 0 && cutShort ? [`There may be more: the search stopped when ${cutShort}.`] : [],
    titled(
      'Assumed of every situation:',
      assumed.map(({ text, logic }) => `  ${text} (${logic})`),
    ),
    titled(
      'Not checked:',
      notChecked.flatMap(({ line, quote, reason }) => [cite(line, quote), `      ${reason}`]),
    ),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}

function headline({ verdict, checked, clashes, cutShort, notChecked }: Findings): string {
  const rules = counted(checked, 'restated rule');
  switch (verdict) {
    case 'clash':
      return `${counted(clashes.length, 'clash', 'clashes')} among ${rules}.`;
    case 'consistent':
      return `Consistent as restated: in every situation, some choices obey ${checked === 1 ? 'the' : 'all'} ${rules}.`;
    case 'partly-checked':
      return `No clash among ${rules}, with ${counted(notChecked.length, 'passage')} not checked.`;
    case 'undecided':
      return `No verdict: ${cutShort ? `the search stopped when ${cutShort}` : 'no rule was restated'}.`;
  }
}

function describeClash({ situation, rules }: Findings['clashes'][number], index: number): string[] {
  const subject = rules.length === 1 ? 'this rule cannot hold' : 'these rules cannot hold together';
  const conditions = situation.map(
    ({ name, meaning, value }) => `${name} is ${value}${meaning ? ` (${meaning})` : ''}`,
  );
  return [
    `Clash ${index + 1}: ${subject} ${situation.length > 0 ? `when ${listOf(conditions)}` : 'in any situation'}.`,
    ...rules.flatMap(({ line, quote, logic }) => [cite(line, quote), `      ${logic}`]),
  ];
}

function cite(line: number | null, quote: string): string {
  return `  ${line === null ? 'not in the prompt' : `line ${line}`}: "${quote.replace(/\s+/g, ' ')}"`;
}

function titled(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines] : [];
}
