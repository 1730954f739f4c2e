// What a model said, as against its reasoning and whatever a server let it write after its turn had ended.

export type Stretch = [start: number, end: number];

const TAG = '(?:\\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|scratchpad|inner_monologue)';
const CHANNEL = '(?:<\\|start\\|>)?(?:assistant)?<\\|channel\\|>';

/** The markers of chat templates, which reach us when a server has no parser for its model. */
const MARKERS = {
  opens: [
    `<${TAG}>|\\[${TAG}\\]|◁${TAG}▷|<\\|(?:start_|begin_of_)?${TAG}\\|>|<\\|open\\|>${TAG}<\\|sep\\|>`,
    `${CHANNEL}(?:analysis|commentary)(?:[^\\n]{0,80}?<\\|message\\|>)?|^analysis(?=[a-z])`, // gpt-oss
    '<\\|channel>thought|<unused94>thought', // Gemma
    '<\\|inner_prefix\\|>|<details type="reasoning"[^>]{0,80}>|\\[start thinking\\]|^\\s*thinking\\.\\.\\.\\r?\\n',
    '^\\s*here is my thought process:(?=[^]*here is my response:)', // Granite
  ],
  /** Some templates put the opening marker in the prompt, so one of these alone makes reasoning of all before it. */
  closes: [
    `</${TAG}>|\\[/${TAG}\\]|◁/${TAG}▷|<\\|(?:/|end_|end_of_)${TAG}\\|>|<\\|close\\|>${TAG}<\\|sep\\|>`,
    '<channel\\|>|<unused95>|<\\|inner_suffix\\|>|\\[end thinking\\]|\\.\\.\\.done thinking\\.|\\[begin final response\\]',
  ],
  /** Like those, but it may also follow reasoning that has been closed. */
  answers: [`(?:<\\|end\\|>\\s*)?${CHANNEL}final(?:[^\\n]{0,80}?<\\|message\\|>)?|assistantfinal`],
  /** Ordinary text, unless reasoning is open. */
  resumes: ['</details>|here is my response:'],
  ends: [
    '<\\|(?:end|return|im_end|eot_id|eom_id|eot|endoftext|end_of_text|end_of_turn(?:_token)?|user|endofturn)\\|>',
    '<end_of_turn>|<turn\\|>|<eos>|</s>(?<![^]<s>.{0,200})|<｜(?:end▁of▁sentence|user)｜>|\\[/?inst\\]|\\[end of text\\]',
    '\\[end final response\\]|(?:<\\|im_start\\|>|<\\|start\\|>|<start_of_turn>|<\\|turn>|<\\|start_header_id\\|>)user',
    '\\n(?:#{1,3} )?(?:user|human|instruction):(?=[^]{0,4000}?\\n(?:#{1,3} )?(?:assistant|ai|response):)',
  ],
  wraps: [
    '<\\|(?:(?:start|end)_response|(?:begin|end)_of_solution|assistant|content)\\|>|^<s>',
    '<\\|(?:open|close)\\|>(?:response|message)<\\|sep\\|>|(?:<\\|im_start\\|>|<\\|start\\|>|<\\|begin\\|>)assistant',
  ],
};

const KINDS = Object.keys(MARKERS) as (keyof typeof MARKERS)[];
const MARKER = new RegExp(KINDS.map((kind) => `(${MARKERS[kind].join('|')})`).join('|'), 'gi');

/** A stretch that was not said, markers included. */
interface Unsaid {
  stretch: Stretch;
  reasoning?: string;
}

/** The reply with all that was not said blanked out, so that every offset holds. */
export function spokenText(reply: string): string {
  return blank(
    reply,
    unsaidIn(reply).map(({ stretch }) => stretch),
  );
}

/** Parts a reply from the reasoning that it opens with. All else stays in `text`, for `spokenText` to pass over. */
export function splitReasoning(reply: string): { text: string; reasoning?: string } {
  const thoughts: string[] = [];
  let start = 0;
  for (const { stretch, reasoning } of unsaidIn(reply)) {
    if (reply.slice(start, stretch[0]).trim()) break;
    start = stretch[1];
    if (reasoning?.trim()) thoughts.push(reasoning.trim());
  }
  const text = start > 0 ? reply.slice(start).trimStart() : reply;
  return thoughts.length > 0 ? { text, reasoning: thoughts.join('\n\n') } : { text };
}

function unsaidIn(reply: string): Unsaid[] {
  let unsaid: Unsaid[] = [];
  let open: Stretch | undefined;
  let spoke = false;
  for (const match of reply.matchAll(MARKER)) {
    const kind = KINDS.find((_, index) => match[index + 1]);
    const [start, end] = [match.index, match.index + match[0].length];
    if (open) {
      if (kind === 'opens' || kind === 'wraps') continue;
      unsaid.push({ stretch: [open[0], end], reasoning: reply.slice(open[1], start) });
      open = undefined;
      continue;
    }
    if (kind === 'resumes') continue;
    spoke ||= reply.slice(unsaid.at(-1)?.stretch[1] ?? 0, start).trim() !== '';
    if (kind === 'opens') open = [start, end];
    else if (kind === 'ends' && spoke) return [...unsaid, { stretch: [start, reply.length] }];
    else if (kind === 'closes' || (kind === 'answers' && spoke)) {
      unsaid = [{ stretch: [0, end], reasoning: reply.slice(0, start) }];
      spoke = false;
    } else unsaid.push({ stretch: [start, end] });
  }
  return open ? [...unsaid, { stretch: [open[0], reply.length], reasoning: reply.slice(open[1]) }] : unsaid;
}

export function blank(text: string, stretches: Stretch[]): string {
  let result = '';
  for (const [start, end] of stretches) result += text.slice(result.length, start) + '\n'.padStart(end - start);
  return result + text.slice(result.length);
}
