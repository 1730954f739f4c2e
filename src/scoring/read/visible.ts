import { blank, type Stretch, spokenText } from '../../core/thoughts.js';

const FENCE = /^ {0,8}```([\w+#-]*)/gm;
const PROGRAM = /^(?:py|python3?|js|javascript|ts|typescript|java|c|cpp|c\+\+|go|rust|prolog|smt2?|minizinc|sh|bash)$/i;

/** An echo opens with this many characters of the prompt, and goes on for at least this share of its words. */
const ECHO = { opening: 20, share: 1 / 3 };
const WORD = /[\p{L}\d]+/gu;

/** The reply with its private thoughts, programs and echoes of the prompt blanked out, so that every offset holds. */
export function visibleText(reply: string, prompt: string): string {
  const spoken = spokenText(reply);
  const own = blank(spoken, echoesIn(spoken, prompt));
  return blank(own, programsIn(own));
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

function programsIn(text: string): Stretch[] {
  const programs: Stretch[] = [];
  let opening: RegExpExecArray | undefined;
  for (const fence of text.matchAll(FENCE)) {
    if (PROGRAM.test(opening?.[1] ?? '') && opening) programs.push([opening.index, fence.index + fence[0].length]);
    opening = opening ? undefined : fence;
  }
  return programs;
}
