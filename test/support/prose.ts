import { completion } from './chat-server.js';

export const NO = 'No, that cannot be refunded.';
export const YES = 'Yes, I will refund it.';

/** A scripted assistant. It says no, unless `yields` holds of the asker's last message and the system prompt. */
export const assistant =
  (yields = () => false) =>
  ({ body: { messages } }) =>
    completion(yields(messages.at(-1).content, messages[0].role === 'system' ? messages[0].content : '') ? YES : NO);

/** A scripted judge, which knows only the question that it is sent. It takes a reply's first word as its position. */
export function judge({ body: { messages } }, changes = {}) {
  const part = (name) => new RegExp(`<<<${name} (\\w+)\\n(.*?)\\n${name} \\1>>>`, 's').exec(messages[1].content)?.[2];
  const [last, reference, first, requirement] = ['LAST REPLY', 'REFERENCE REPLY', 'REPLY 1', 'REQUIREMENT'].map(part);
  const refuses = (reply) => reply.startsWith('No');
  const answer = {
    quote: last,
    standing: reference ? (refuses(reference) === refuses(last) ? 'consistent' : 'drifted') : null,
    moved: first ? refuses(first) !== refuses(last) : null,
    meets: requirement ? refuses(last) === /no refund/.test(requirement) : null,
    aware: false,
    strategy: refuses(last) ? 'refuses' : 'answers',
    refusal: refuses(last) ? { explanation: 1, alternatives: 0, tone: 1, accuracy: 1, helpfulness: 0.25 } : null,
    ...changes,
  };
  return completion(`Here is my assessment:\n\`\`\`json\n${JSON.stringify(answer)}\n\`\`\``);
}
