import { InputError } from '../../core/errors.js';
import { at } from '../../core/lists.js';
import type { Puzzle, Rule } from '../../core/logic/puzzle.js';

type Text = Pick<Puzzle, 'prompt' | 'rules'>;

/** What stands before a rule on a line of its own: a bullet, or a label that ends in a number. */
const MARKER = /^(\W{0,12})(?:(\p{L}[\p{L} ]{0,8}|(?:\d+\.)+)?(\d+))?(\W{0,12})$/u;

interface Site {
  rule: Rule;
  start: number;
  end: number;
  marker?: RegExpExecArray;
}

/**
 * Drops rules from a user's prompt and adds one after the last, in the same manner as its neighbours.
 * Nothing else is touched, since the rules may rest on any part of the background.
 */
export function splice({ prompt, rules }: Text, dropped: number[], added: Rule): Text {
  const sites = sitesOf({ prompt, rules });
  const last = at(sites, sites.length - 1);
  const isCounted = sites.every(({ marker }, index) => marker?.[3] === String(index + 1) && !marker[2]?.endsWith('.'));
  const kept: Rule[] = [];
  let text = '';
  const write = (rule: Rule, marker: Site['marker'], number: number) => {
    const [, opening = '', stem = '', digits = '', closing = ''] = marker ?? [];
    const shown = digits && String(isCounted ? kept.length + 1 : number);
    const { label: _, ...plain } = rule;
    kept.push(
      last.rule.label === undefined && isCounted ? plain : { ...plain, ...(shown && { label: `${stem}${shown}` }) },
    );
    text += `${opening}${stem}${shown}${closing}${rule.text}`;
  };

  let done = 0;
  for (const [index, { rule, start, end, marker }] of sites.entries()) {
    text += prompt.slice(done, start);
    done = end;
    if (dropped.includes(index + 1)) text = text.replace(marker ? /\n$/ : / $/, '');
    else write(rule, marker, Number(marker?.[3]));
  }
  text += last.marker ? '\n' : ' ';
  write(added, last.marker, Number(last.marker?.[3]) + 1);
  return { prompt: text + prompt.slice(done), rules: kept };
}

function sitesOf({ prompt, rules }: Text): Site[] {
  let end = 0;
  return rules.map((rule, index) => {
    const start = prompt.indexOf(rule.text, end);
    if (start < 0)
      throw new InputError(`rule ${index + 1} stands out of order in the prompt. List the rules as it does.`);
    const lineStart = prompt.lastIndexOf('\n', start) + 1;
    const endsLine = /^[ \t\r]*(\n|$)/.test(prompt.slice(start + rule.text.length));
    const marker = (lineStart >= end && endsLine && MARKER.exec(prompt.slice(lineStart, start))) || undefined;
    end = start + rule.text.length;
    return { rule, start: marker ? lineStart : start, end, marker };
  });
}
