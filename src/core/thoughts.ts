const THOUGHT_TAG = /<(\/?)(?:think|thinking|thought|thoughts|reasoning|scratchpad)>|\[(\/?)think\]/gi;

export type Stretch = [start: number, end: number];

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

export function blank(text: string, stretches: Stretch[]): string {
  let result = '';
  for (const [start, end] of stretches) result += text.slice(result.length, start) + '\n'.padStart(end - start);
  return result + text.slice(result.length);
}
