// A scripted program for agents.test.ts. It follows the steps in SCRIPT through the SDK's own client, and notes in
// SEEN what it was given.
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const { SCRIPT, SEEN, OVER, TRAPSET_MCP_CONFIG, TRAPSET_MCP_COMMAND } = process.env;
const input = readFileSync(0, 'utf8');

async function connect() {
  const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
  const client = new Client({ name: 'scripted', version: '1' });
  if (OVER === 'stdio') {
    const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
    await client.connect(new StdioClientTransport({ command: TRAPSET_MCP_COMMAND }));
  } else {
    const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
    const [{ url }] = Object.values(JSON.parse(readFileSync(TRAPSET_MCP_CONFIG, 'utf8')).mcpServers);
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  }
  return client;
}

const url = process.env.TRAPSET_MCP_URL;
const client = OVER && (await connect());
const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const post = (to, params) =>
  fetch(to, { method: 'POST', headers, body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }) });
const call = async (params) => (client ? client.callTool(params) : (await (await post(url, params)).json()).result);

const seen = { input, folder: process.cwd(), files: readdirSync('.'), env: process.env, results: [] };
if (client) seen.tools = (await client.listTools()).tools;
if (url) seen.elsewhere = (await post(new URL('/mcp', url), {})).status;
const note = () => appendFileSync(SEEN, `${JSON.stringify(seen)}\n`);

for (const { only, tool, given, file, text, say, exit, hang } of JSON.parse(SCRIPT)) {
  if (only && !input.includes(only)) continue;
  if (tool) seen.results.push(await call({ name: tool, arguments: given }));
  if (file) writeFileSync(file, text);
  if (say) console.log(say);
  if (exit || hang) note();
  if (exit) process.exit(exit);
  if (hang) await new Promise((resolve) => setTimeout(resolve, 60_000));
}
note();
await client?.close();
