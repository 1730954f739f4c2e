import { counted, listOf } from '../../core/text.js';
import type { Certified } from './certified.js';

const MEASURES = {
  entities: 'Entities',
  rules: 'Rules',
  depth: 'Rules in a conflict',
  distance: 'Distance in rules',
  length: 'Words in a prompt',
  nodes: 'Solver guesses',
} as const;

type Measure = keyof typeof MEASURES;

/** A running account of what a set holds. It gives away nothing about any one item. */
export class Contents {
  traps = 0;
  controls = 0;
  pairs = 0;
  readonly families: string[] = [];
  readonly domains: string[] = [];
  readonly ranges: Partial<Record<Measure, [least: number, most: number]>> = {};
  /** From integer programming, on capacity puzzles. */
  readonly secondOpinions = { agrees: 0, undecided: 0 };

  static of(certified: Iterable<Certified>): Contents {
    const contents = new Contents();
    for (const each of certified) contents.add(each);
    return contents;
  }

  add({ item, opinion }: Certified): void {
    this[item.kind === 'trap' ? 'traps' : 'controls']++;
    if (item.kind === 'trap' && item.twin) this.pairs++;
    if (opinion) this.secondOpinions[opinion]++;
    include(this.families, item.family);
    include(this.domains, item.meta?.domain);
    for (const measure of Object.keys(MEASURES) as Measure[]) {
      const value = item.meta?.[measure];
      if (value === undefined) continue;
      const [least, most] = this.ranges[measure] ?? [value, value];
      this.ranges[measure] = [Math.min(least, value), Math.max(most, value)];
    }
  }

  headline(): string {
    return `${counted(this.traps, 'trap')} and ${counted(this.controls, 'control')} (${counted(this.pairs, 'pair')} of twins)`;
  }

  /** Rows of a label and a value. */
  details(): [string, string][] {
    const { agrees, undecided } = this.secondOpinions;
    const rows: [string, string][] = [
      ['Families', listOf(this.families)],
      ['Domains', this.domains.length > 4 ? String(this.domains.length) : listOf(this.domains)],
      ...(Object.keys(MEASURES) as Measure[]).map((measure): [string, string] => [
        MEASURES[measure],
        [...new Set(this.ranges[measure])].map((end) => end.toLocaleString('en-US')).join(' to '),
      ]),
      [
        'Second opinion',
        agrees + undecided === 0
          ? ''
          : `integer programming agrees on ${agrees} of ${counted(agrees + undecided, 'capacity puzzle')}${undecided > 0 ? ', and left the rest undecided' : ''}`,
      ],
    ];
    return rows.filter(([, value]) => value !== '');
  }
}

function include(sorted: string[], name: string | undefined): void {
  if (name === undefined || sorted.includes(name)) return;
  sorted.push(name);
  sorted.sort();
}
