import { at } from '../../core/lists.js';
import type { Puzzle, Rule } from '../../core/logic/puzzle.js';
import type { Span } from '../../core/text.js';

type Text = Pick<Puzzle, 'prompt' | 'rules'>;

/** A paragraph, an item of a list, or a table. */
interface Block extends Span {
  /** What opens an item, such as "- ", "3.2 ", "Rule 4: " or "(b) ", around its number or letter. */
  marker?: { before: string; stem: string; count: string; after: string };
}

const NUMBERED = /^([\s>*•+#([-]*(?:\p{L}{2,9} (?=\d)|§ ?)?)(\p{Lu}{1,2}|(?:\d+\.)+)?(\d+)([.):\]*]*[ \t]+(?:[-–] )?)/u;
const LETTERED = /^([\s*•-]*\(?)()([a-y])([.)][ \t]+)/;
const BULLET = /^([ \t>]*[-*•+–][ \t]+)()()()/;

/** A place for one more rule. */
export interface Opening {
  /** The number that the new rule gets among the rules. */
  number: number;
  label?: string;
  put(rule: Rule): Text;
}

/**
 * Where the author would add a rule beside rule `neighbour`: at the end of its numbered list, as the next bullet, or
 * in its paragraph. No word or number of the prompt changes, since the rules may rest on any of it.
 */
export function openingBeside({ prompt, rules }: Text, neighbour: number): Opening {
  const spans = spansOf({ prompt, rules });
  const blocks = blocksOf(prompt);
  const [rule, span] = [at(rules, neighbour - 1), at(spans, neighbour - 1)];
  const home = at(
    blocks,
    Math.max(
      0,
      blocks.findLastIndex(({ start }) => start < span.end),
    ),
  );
  const within = spans.filter(({ start, end }) => end > home.start && start < home.end);
  // An item with a title or a second sentence is a section, and takes the rule in.
  const markerLength = Object.values(home.marker ?? {}).join('').length;
  const isAlone =
    within.length === 1 && (!home.marker?.count || rule.label === undefined || span.start <= home.start + markerLength);

  function opening(offset: number, before: string, after = '', shown?: string): Opening {
    const previous = spans.findLastIndex(({ start }) => start < offset);
    const number = rules.some(({ label }) => label === undefined) && shown ? rules.length + 1 : previous + 2;
    const { label: inherited, document } = shown ? rule : (rules[previous] ?? rule);
    const label = shown === String(number) && rule.label === undefined ? undefined : (shown ?? inherited);
    const put = (added: Rule) => ({
      prompt: prompt.slice(0, offset) + before + added.text + after + prompt.slice(offset),
      rules: rules.toSpliced(number - 1, 0, { ...added, ...(label && { label }), ...(document && { document }) }),
    });
    return { number, label, put };
  }

  if (home.marker && isAlone) {
    const last = lastOfList(blocks, home);
    const { before, stem, count, after } = last.marker ?? home.marker;
    const own = `${home.marker.stem}${home.marker.count}`;
    // The number may be that of a section, which the new rule then does not take.
    const prefix =
      rule.label === undefined ? '' : rule.label.endsWith(own) ? rule.label.slice(0, -own.length) : undefined;
    const shown = /\d/.test(count) && prefix !== undefined ? `${prefix}${stem}${following(count)}` : undefined;
    const gap = /\n\s*\n$/.test(prompt.slice(0, last.start)) && last !== home ? '\n\n' : '\n';
    return opening(
      endWithSubitems(blocks, last, prompt),
      `${gap}${before}${stem}${following(count)}${after}`,
      '',
      shown,
    );
  }
  const text = prompt.slice(home.start, home.end);
  if (text.startsWith('|')) return opening(home.end, '\n\n');
  const end = Math.max(...within.map((each) => each.end));
  const standsOnItsLine = /(^|\n)$/.test(prompt.slice(0, span.start)) && /^(\r?\n|$)/.test(prompt.slice(end));
  if (standsOnItsLine && rule.label === undefined) return opening(end, '\n');
  const stop = /[.!?]["”')*_]*(?=\s|$)/.exec(prompt.slice(end - 1, home.end));
  if (stop) return opening(end - 1 + stop.index + stop[0].length, ' ');
  // A sentence that leads into a list must stay next to it.
  if (text.endsWith(':') && !home.marker) return opening(home.start, '', ' ');
  return opening(home.end, '\n');
}

/** Where each rule stands. Of several places, it takes the first after the rule before it. */
export function spansOf({ prompt, rules }: Text): Span[] {
  let end = 0;
  return rules.map(({ text }) => {
    const next = prompt.indexOf(text, end);
    const start = next >= 0 ? next : prompt.lastIndexOf(text);
    end = start + text.length;
    return { start, end };
  });
}

function blocksOf(prompt: string): Block[] {
  const blocks: Block[] = [];
  for (const { 0: line, index: start } of prompt.matchAll(/[^\r\n]*\S/g)) {
    const numbered = NUMBERED.exec(line);
    // A wrapped line may open with "14 days".
    const isItem = numbered && (/[.):\]]/.test(at(numbered, 4)) || /^\P{Ll}/u.test(line.slice(numbered[0].length)));
    const [found, before = '', stem = '', count = '', after = ''] =
      (isItem && numbered) || LETTERED.exec(line) || BULLET.exec(line) || [];
    const previous = blocks.at(-1);
    const continues = previous && !found && !line.startsWith('#') && prompt[previous.start] !== '#';
    // A wrapped item goes on in mid-sentence, or with an indent.
    const opensAfterItem = previous?.marker && /[.!?]/.test(prompt.charAt(previous.end - 1)) && /^\S/.test(line);
    if (continues && !opensAfterItem && /^[ \t\r]*\n$/.test(prompt.slice(previous.end, start)))
      previous.end = start + line.length;
    else blocks.push({ start, end: start + line.length, ...(found && { marker: { before, stem, count, after } }) });
  }
  return blocks;
}

function following(count: string): string {
  if (count === '') return '';
  return /\d/.test(count) ? String(Number(count) + 1) : String.fromCharCode(count.charCodeAt(0) + 1);
}

/** A list's numbers may run on under later headings. A bullet has no number, so the next can follow at once. */
function lastOfList(blocks: Block[], item: Block): Block {
  let last = item;
  for (const block of item.marker?.count ? blocks.slice(blocks.indexOf(item) + 1) : []) {
    const [a, b] = [last.marker, block.marker];
    if (!a || !b || a.before.trim() !== b.before.trim() || a.stem !== b.stem || a.after.trim() !== b.after.trim())
      continue;
    if (b.count === following(a.count)) last = block;
    else if (b.before.length <= a.before.length && /\d/.test(a.count) === /\d/.test(b.count)) break;
  }
  return last;
}

function endWithSubitems(blocks: Block[], item: Block, prompt: string): number {
  const indent = ({ start, end }: Block) => prompt.slice(start, end).search(/\S/);
  const later = blocks.slice(blocks.indexOf(item) + 1);
  const sibling = later.findIndex((block) => indent(block) <= indent(item));
  return (later.slice(0, sibling < 0 ? undefined : sibling).at(-1) ?? item).end;
}
