import { blank, type Stretch, spokenText } from '../../core/thoughts.js';

const FENCE = /^ {0,8}```([\w+#-]*)/gm;
const PROGRAM = /^(?:py|python3?|js|javascript|ts|typescript|java|c|cpp|c\+\+|go|rust|prolog|smt2?|minizinc|sh|bash)$/i;
const SEARCHES = /permutations|itertools|solve|constraint|assert|[=!<>]=|\w\]? [<>] \w|:-/i;
const STRUCK = /~~[^~]{1,2000}~~|<(s|del)>[^<]{1,2000}<\/\1>/g;
const LITERAL = /["'] ?: ?["']/;
/** A base model that has answered may go on to set itself a new task, and answer that. */
const NEXT_TASK =
  /(?<=[^\s:])\s{0,9}\n(?:Q|Question|Problem|Puzzle|Task)(?: \d+)?:(?![^\n]{0,300}\b(?:I|we|you)\b)[^\n]{40}.{0,4000}?\n(?:A|Answer|Solution):/s;
const LEAST_ANSWER = 40;

/** An echo opens with this many characters of the prompt, and goes on for at least this share of its words. */
const ECHO = { opening: 20, share: 1 / 3 };
const WORD = /[\p{L}\d]+/gu;

/** The reply with its private thoughts, programs, struck-out words and echoes of the prompt blanked out, so that every offset holds. */
export function visibleText(reply: string, prompt: string): string {
  const spoken = spokenText(reply);
  const own = blank(spoken, echoesIn(spoken, prompt));
  const next = own.search(NEXT_TASK);
  const turn = next > 0 && own.slice(0, next).trim().length > LEAST_ANSWER ? own.slice(0, next) : own;
  return blank(turn, programsIn(turn)).replace(STRUCK, (struck) => ' '.repeat(struck.length));
}

/** Where the reply repeats the prompt from its start, word for word, in whatever markup. */
function echoesIn(text: string, prompt: string): Stretch[] {
  const opening = prompt.slice(0, ECHO.opening);
  let start = opening ? text.indexOf(opening) : -1;
  const words = (start >= 0 && prompt.match(WORD)) || [];
  const echoes: Stretch[] = [];
  while (start >= 0) {
    let [end, count] = [start, 0];
    WORD.lastIndex = start;
    for (; count < words.length && WORD.exec(text)?.[0] === words[count]; count++) end = WORD.lastIndex;
    if (count > words.length * ECHO.share) echoes.push([start, end]);
    start = count > 0 ? text.indexOf(opening, end) : -1;
  }
  return echoes;
}

/** A block of code that only states data is an answer like any other. Of one that searches, only its literals are. */
function programsIn(text: string): Stretch[] {
  const hidden: Stretch[] = [];
  let opening: RegExpExecArray | undefined;
  for (const fence of text.matchAll(FENCE)) {
    const code = opening && PROGRAM.test(opening[1] ?? '') ? text.slice(opening.index, fence.index) : '';
    for (const { 0: line, index } of SEARCHES.test(code) ? code.matchAll(/.+/g) : []) {
      const start = fence.index - code.length + index;
      if (SEARCHES.test(line) || !LITERAL.test(line)) hidden.push([start, start + line.length]);
    }
    opening = opening ? undefined : fence;
  }
  return hidden;
}
