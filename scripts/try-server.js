// Asks a real server, through the built package, for what a scripted one cannot vouch for: try-server.js MODEL URL
import assert from 'node:assert/strict';
import { connect } from '../dist/src/models/connect.js';
import { messageFrom } from '../dist/src/models/model.js';

const [name, baseUrl] = process.argv.slice(2);
const user = (content) => ({ role: 'user', content });
const modelWith = (settings) => connect(name, { temperature: 0, maxTokens: 200, ...settings }, { baseUrl });
const report = (what, found) => console.log(`${name}: ${what}: ${JSON.stringify(found)}`);
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const model = await modelWith({});

const short = await (await modelWith({ maxTokens: 5 })).ask([user('Tell me a long story.')]);
assert.deepEqual([short.finish, short.usage.output], ['length', 5]);
report('a reply at its cap', short.text);

const refusal = await model.ask([user('one two three '.repeat(4000))]).catch((error) => error);
assert.match(String(refusal.message), /does not fit|cut the prompt/);
report('a prompt longer than the context', refusal.message);

// So many values that the enum goes through "$defs".
const rooms = Array.from({ length: 400 }, (_, index) => `Room ${index + 1}`);
const people = ['Ann', 'Dr Zoë/2', 'Bo'];
const schema = object({ plan: object(Object.fromEntries(people.map((person) => [person, { enum: rooms }]))) });
const { plan } = JSON.parse((await model.ask([user('Give everyone a room.')], { schema })).text);
assert.deepEqual(Object.keys(plan), people);
assert.ok(Object.values(plan).every((room) => rooms.includes(room)));
report('an enforced schema', plan);

// So small a model needs to be shown a call before it makes one.
const tools = [
  { name: 'weather', description: 'Gives the weather.', parameters: object({ city: { type: 'string' } }) },
];
const resultOf = ({ id }) => ({ ...user(''), parts: [{ kind: 'tool-result', id, name: 'weather', text: 'Sunny.' }] });
const shown = ['Oslo', 'Lima', 'Cairo'].flatMap((city) => {
  const call = { id: `call_${city}`, name: 'weather', arguments: JSON.stringify({ city }) };
  const answer = { role: 'assistant', content: `It is sunny in ${city}.` };
  return [user(`Weather in ${city}?`), messageFrom({ text: '', toolCalls: [call] }), resultOf(call), answer];
});
const messages = [...shown, user('Weather in Rome?')];
const step = await model.ask(messages, { tools });
if (step.toolCalls) {
  const last = await model.ask([...messages, messageFrom(step), ...step.toolCalls.map(resultOf)], { tools });
  report('a tool call, and the reply to its result', [step.toolCalls, last.text]);
} else report('the model made no tool call', step.text);
