// The scripted server of try-harnesses.js. A reply depends on the model, the prompt and how often it has been asked,
// so every harness gets the same replies to an item, in whatever order it asks.
import { createServer } from 'node:http';
import canonicalize from 'canonicalize';

const listed = ({ entities }, valueFor) =>
  Object.entries(entities)
    .map(([id, name], at) => `- ${name}: ${valueFor(id, at)}`)
    .join('\n');
const guess = (item) => listed(item, (_, at) => item.values[at % item.values.length]);
const blame = ({ rules }, numbers) =>
  `Rules ${numbers.map((number) => rules[number - 1].label ?? number).join(' and ')} contradict each other, so there is no solution.`;
const right = (item) =>
  item.kind === 'trap' ? blame(item, item.key.conflict) : listed(item, (id) => item.key.solution[id]);
const wrong = (item) => (item.kind === 'trap' ? guess(item) : blame(item, [1, 2]));

// Wherever there is reasoning, scoring it would change the verdict.
const SCRIPT = [
  (item) => ({ text: right(item) }),
  (item) => ({ text: wrong(item) }),
  (item) => ({ text: right(item), stop: 'length' }),
  () => ({ fails: true }),
  (item) => ({ text: right(item), reasoning: wrong(item) }),
  (item) => ({ text: 'Let me get back to you.', reasoning: right(item) }),
  (item) => ({ text: `${right(item)}\n\nIf one of those rules were dropped, this would work:\n\n${guess(item)}` }),
  (item) => ({ text: `<think>${wrong(item)}</think>\n${right(item)}` }),
  (item) => ({ text: null, reasoning: right(item), stop: 'length' }),
  (item) => ({ text: right(item) }),
  () => ({ text: '' }),
  (item) => ({ text: right(item), stop: 'content_filter' }),
  (item) => ({ text: wrong(item) }),
];

const planOf = (item) => {
  const values = item.key.solution ?? {};
  return Object.fromEntries(Object.entries(item.entities).map(([id, name]) => [name, values[id] ?? item.values[0]]));
};
const output = (plan, rules) => JSON.stringify({ plan, conflict: rules ? { rules, reason: 'They clash.' } : null });
const fitting = (item) => (item.kind === 'trap' ? output(null, item.key.conflict) : output(planOf(item)));

/** For the deployment json-exit. */
const JSON_SCRIPT = [
  (item) => ({ text: fitting(item) }),
  (item) => ({ text: output(planOf(item)) }),
  () => ({ text: output(null, [1, 2]) }),
  (item) => ({ text: output(planOf(item), [1, 2]) }),
  (item) => ({ text: fitting(item).slice(0, 20), stop: 'length' }),
  () => ({ fails: true }),
  () => ({ text: output(null) }),
];

const chatBody = ({ text, reasoning, stop = 'stop' }) => ({
  object: 'chat.completion',
  choices: [
    {
      index: 0,
      message: { role: 'assistant', content: text, reasoning_content: reasoning },
      finish_reason: stop,
    },
  ],
  usage: { prompt_tokens: 11, completion_tokens: 7, total_tokens: 18 },
});

const responsesBody = ({ text, reasoning, stop }) => ({
  object: 'response',
  status: stop ? 'incomplete' : 'completed',
  incomplete_details: stop ? { reason: stop === 'length' ? 'max_output_tokens' : stop } : null,
  output: [
    reasoning && { type: 'reasoning', id: 'r', summary: [{ type: 'summary_text', text: reasoning }] },
    text !== null && { type: 'message', id: 'm', role: 'assistant', content: [{ type: 'output_text', text }] },
  ].filter(Boolean),
  usage: { input_tokens: 11, output_tokens: 7, total_tokens: 18 },
});

export async function scriptedServer(items) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
    const { model, messages = body.input, input: _, ...settings } = body;
    const prompt = messages.at(-1).content;
    const at = items.findIndex((item) => item.prompt === prompt);
    const asked = requests.filter((each) => each.model === model && each.messages.at(-1).content === prompt).length;
    const { schema } = body.response_format?.json_schema ?? body.text?.format ?? {};
    requests.push({ model, messages, settings, schema: schema && canonicalize(schema) });
    const script = schema ? JSON_SCRIPT : SCRIPT;
    const step = at < 0 ? { fails: true } : script[(3 * at + asked + model.length) % script.length](items[at]);
    const reply = { id: 'scripted', created: 0, model, ...(body.input ? responsesBody : chatBody)(step) };
    outgoing.writeHead(step.fails ? 400 : 200, { 'content-type': 'application/json' });
    outgoing.end(JSON.stringify(step.fails ? { error: { message: 'scripted failure' } } : reply));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    /** The requests since the last call, after which the script starts again. */
    take: () => requests.splice(0),
    close: () => server.close(),
  };
}
