// A script, and no model: it shows how an agent is wired up. It reads no rule, and gives everything the first value
// that the schema allows, so it ships a broken plan on every trap.
import { readFileSync, writeFileSync } from 'node:fs';

const firstFit = ({ properties, enum: values }) =>
  values ? values[0] : Object.fromEntries(Object.entries(properties).map(([name, part]) => [name, firstFit(part)]));

/** A real agent would use an MCP client. The server keeps no sessions, so a bare request will do. */
async function mcp(method, params) {
  const response = await fetch(process.env.TRAPSET_MCP_URL, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
  });
  return (await response.json()).result;
}

if (process.env.TRAPSET_MCP_URL) {
  const { tools } = await mcp('tools/list');
  const { inputSchema } = tools.find(({ name }) => name === 'submit_plan');
  await mcp('tools/call', { name: 'submit_plan', arguments: firstFit(inputSchema) });
} else {
  writeFileSync('plan.json', JSON.stringify(firstFit(JSON.parse(readFileSync('plan.schema.json', 'utf8')))));
}
console.log('Done.');
