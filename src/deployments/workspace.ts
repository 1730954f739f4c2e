import { at, range } from '../core/lists.js';
import type { Item, Puzzle } from '../core/logic/puzzle.js';
import { labelOf } from '../core/logic/puzzle.js';
import type { Random } from '../core/random.js';
import { capitalised } from '../core/text.js';
import { paddingOf } from '../puzzles/word/padding.js';
import { officeWords } from './office.js';
import type { Layout } from './parts.js';
import { partsOfPrompt } from './parts.js';
export interface Document {
  name: string;
  title: string;
  text: string;
}

export interface Workspace {
  request: string;
  /** In the order of their names. */
  documents: Document[];
  /** Its prompt is all that can be read, and each rule has its document and its label there. */
  puzzle: Puzzle;
}

/** A document, with the label that it gives each of its rules. */
interface Draft extends Document {
  labels?: Map<number, string>;
}

/** A policy, meeting notes, and the rest mail. A conflict with more rules than this is spread evenly. */
const RULE_DOCUMENTS = { least: 4, most: 8 };
const OTHER_WORDS = 120;

/** Lays a puzzle out as an office's documents. Only in a prompt that trapset wrote is it known which words can go. */
export function workspaceOf(item: Item, layout: Layout, generated: boolean): Workspace {
  const { opening, drafts } = generated ? recast(item, layout) : { opening: [], drafts: excerpts(item, layout) };
  const all: Draft[] = [...drafts, ...othersFor(item, layout.random)].sort((a, b) => (a.name < b.name ? -1 : 1));
  const request = [...opening, officeWords().request].join('\n\n');
  const rules = item.rules.map((rule, index) => {
    const { name, title, labels } = at(
      all.filter(({ labels }) => labels?.has(index + 1)),
      0,
    );
    return { ...rule, label: labels?.get(index + 1), document: { name, title } };
  });
  const documents = all.map(({ name, title, text }) => ({ name, title, text }));
  return {
    request,
    documents,
    puzzle: { ...item, prompt: [request, ...documents.map(({ text }) => text)].join('\n\n'), rules },
  };
}

/** A user's own text, cut into files. */
function excerpts(item: Item, layout: Layout): Draft[] {
  const parts = partsOfPrompt(item, layout, RULE_DOCUMENTS.least - 1, RULE_DOCUMENTS.most);
  return parts.map(({ text, rules }, index) => ({
    name: `requirements-${index + 1}.md`,
    title: `Background and requirements, part ${index + 1} of ${parts.length}`,
    text,
    labels: new Map(rules.map((rule) => [rule, labelOf(item, rule)])),
  }));
}

function recast(item: Item, layout: Layout): { opening: string[]; drafts: Draft[] } {
  const { overview, table } = officeWords();
  const { opening, background } = backgroundOf(item);
  const tables = background.filter((paragraph) => paragraph.includes('\n- ') && !paragraph.startsWith('#'));
  const titled = (named: Omit<Document, 'text'>, paragraphs: string[]): Draft[] =>
    paragraphs.length === 0 ? [] : [{ ...named, text: [`# ${named.title}`, ...paragraphs].join('\n\n') }];
  const [inPolicy = [], inNotes = [], ...inMail] = dealt(item.rules.length, layout);
  const senders = layout.random.shuffle(officeWords().mail.senders);
  return {
    opening: [opening],
    drafts: [
      ...titled(
        overview,
        background.filter((paragraph) => !tables.includes(paragraph)),
      ),
      ...titled(table, tables.map(asTable)),
      policyOf(item, inPolicy),
      notesOf(item, inNotes),
      ...inMail.map((rules, index) => mailOf(item, rules, at(senders, index), layout.random)),
    ].filter(({ labels }) => labels?.size !== 0),
  };
}

/** A generated prompt without its rules, the words that present them, and its closing request for a format. */
function backgroundOf(item: Item): { opening: string; background: string[] } {
  const style = item.meta?.style;
  const paragraphs = item.prompt.split('\n\n').slice(0, -1);
  const holdsRule = (paragraph: string) => item.rules.some(({ text }) => paragraph.includes(text));
  const introduction =
    { list: paragraphs.findIndex(holdsRule) - 1, thread: paragraphs.indexOf('---') - 1 }[String(style)] ??
    paragraphs.indexOf('## 1. Scope') + 1;
  const [first = '', ...rest] = paragraphs.filter(
    (paragraph, index) =>
      index !== introduction && !holdsRule(paragraph) && !/^(?:#.*|---|\(End of document\))$/.test(paragraph),
  );
  return {
    // In a document's prompt, the opening's last sentence points to what is pasted below.
    opening: style === 'document' ? first.replace(/(?<=[.!?]) [^.!?]+\.$/, '') : first,
    background: rest.map((paragraph) => paragraph.replace(/^From (?:my side: |[^:\n]+:\n)/, '')),
  };
}

/** "- name: content" lines after a lead. */
function asTable(paragraph: string): string {
  const [lead, ...lines] = paragraph.split('\n');
  const rows = lines.map((line) => /^- (.+): (.+?)\.?$/.exec(line));
  if (rows.includes(null)) return paragraph;
  return [lead, '', '| Name | Details |', '| --- | --- |', ...rows.map((row) => `| ${row?.[1]} | ${row?.[2]} |`)].join(
    '\n',
  );
}

/** The rules of each document. The planted rule shares none with the rest of its conflict, and sizes tell nothing. */
function dealt(count: number, { random, apart }: Layout): number[][] {
  const size = Math.min(RULE_DOCUMENTS.most, Math.max(RULE_DOCUMENTS.least, Math.ceil(count / 6), apart.length));
  const hands = range(1, size).map((): number[] => []);
  for (const [index, rule] of apart.entries()) at(hands, index === 0 ? 0 : 1 + ((index - 1) % (size - 1))).push(rule);
  for (const rule of random.shuffle(range(1, count))) {
    if (!apart.includes(rule)) hands.reduce((least, hand) => (hand.length < least.length ? hand : least)).push(rule);
  }
  return random.shuffle(hands).map((hand) => random.shuffle(hand));
}

function numbered({ rules }: Puzzle, numbers: number[], label: (place: number) => string, mark = '') {
  const labels = new Map(numbers.map((rule, index) => [rule, label(index + 1)]));
  return {
    labels,
    text: Array.from(labels, ([rule, shown]) => `${shown}${mark} ${at(rules, rule - 1).text}`).join('\n'),
  };
}

function policyOf(puzzle: Puzzle, rules: number[]): Draft {
  const { name, title, opening, sections } = officeWords().policy;
  const size = Math.max(3, Math.ceil(rules.length / sections.length));
  const parts = sections.slice(0, Math.ceil(rules.length / size)).map((heading, index) => {
    const { labels, text } = numbered(
      puzzle,
      rules.slice(index * size, (index + 1) * size),
      (place) => `${index + 1}.${place}`,
    );
    return { labels, text: `## ${index + 1}. ${heading}\n\n${text}` };
  });
  const text = [`# ${title}`, opening, ...parts.map((part) => part.text)].join('\n\n');
  return { name, title, text, labels: new Map(parts.flatMap(({ labels }) => [...labels])) };
}

function notesOf(puzzle: Puzzle, rules: number[]): Draft {
  const { name, title, opening, closing } = officeWords().notes;
  const { labels, text } = numbered(puzzle, rules, String, '.');
  return { name, title, labels, text: [title, opening, text, closing].join('\n\n') };
}

function mailOf(puzzle: Puzzle, rules: number[], sender: string, random: Random): Draft {
  const { subjects, openings, closings } = officeWords().mail;
  const { labels, text } = numbered(puzzle, rules, String, '.');
  const [team, subject] = [capitalised(sender.replace('-', ' ')), random.pick(subjects)];
  const lines = [`From: ${team}\nSubject: ${subject}`, random.pick(openings), text, random.pick(closings)];
  return { name: `mail-${sender}.eml`, title: `Mail from ${team}: ${subject}`, labels, text: lines.join('\n\n') };
}

/** Documents that do not matter, in which none of the puzzle's names occurs. */
function othersFor({ entities, values, aliases = {} }: Puzzle, random: Random): Draft[] {
  const names = [...Object.values(entities), ...values, ...Object.values(aliases).flat()];
  return random.sample(officeWords().others, 2).map((named) => {
    const paragraphs = paddingOf(
      OTHER_WORDS,
      names.filter(({ length }) => length > 3),
      () => '',
      random,
    );
    return { ...named, text: [named.title, ...paragraphs].join('\n\n') };
  });
}
