const THOUGHT_TAG = /<(\/?)(?:think|thinking|thought|thoughts|reasoning|scratchpad)>|\[(\/?)think\]/gi;
const FENCE = /^ {0,8}```([\w+#-]*)/gm;
const PROGRAM = /^(?:py|python3?|js|javascript|ts|typescript|java|c|cpp|c\+\+|go|rust|prolog|smt2?|minizinc|sh|bash)$/i;

/** An echo opens with this many characters of the prompt, and goes on for at least this share of its words. */
const ECHO = { opening: 20, share: 1 / 3 };
const WORD = /[\p{L}\d]+/gu;

type Stretch = [start: number, end: number];

/** The reply with its private thoughts, programs and echoes of the prompt blanked out, so that every offset holds. */
export function visibleText(reply: string, prompt: string): string {
  const spoken = spokenText(reply);
  const own = blank(spoken, echoesIn(spoken, prompt));
  return blank(own, programsIn(own));
}

/** The reply with only its private thoughts blanked out. */
export function spokenText(reply: string): string {
  return blank(reply, thoughtsIn(reply));
}

function thoughtsIn(text: string): Stretch[] {
  let thoughts: Stretch[] = [];
  let opened: number | undefined;
  for (const tag of text.matchAll(THOUGHT_TAG)) {
    const end = tag.index + tag[0].length;
    if (!tag[1] && !tag[2]) opened ??= tag.index;
    // Some servers put the opening tag in the prompt, so a lone closing one hides all before it.
    else if (opened === undefined) thoughts = [[0, end]];
    else {
      thoughts.push([opened, end]);
      opened = undefined;
    }
  }
  return opened === undefined ? thoughts : [...thoughts, [opened, text.length]];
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

function blank(text: string, stretches: Stretch[]): string {
  let result = '';
  for (const [start, end] of stretches) result += text.slice(result.length, start) + '\n'.padStart(end - start);
  return result + text.slice(result.length);
}
