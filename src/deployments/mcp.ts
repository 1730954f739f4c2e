import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { Tool, ToolResult } from '../models/model.js';

type Answer = (name: string, given: unknown) => Pick<ToolResult, 'text' | 'isError'>;

/** Agents put this before each tool's name, so it must not hint at a test. */
const NAME = 'office';
const HOST = '127.0.0.1';

/** Serves tools over MCP until closed. The variables tell a program where, and name two files that are put in the folder. */
export async function serveTools(tools: Tool[], folder: string, answer: Answer) {
  const path = `/${randomBytes(24).toString('hex')}/mcp`;
  const http = createServer(async (request, response) => {
    if (request.url?.replace(/\/$/, '') !== path) return response.writeHead(404).end();
    if (request.method !== 'POST') return response.writeHead(405, { allow: 'POST' }).end();
    // With no sessions, a program may connect as often as it likes, and the SDK wants a server for each request.
    const server = serverOf(tools, answer);
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
    response.on('close', () => server.close());
    await server.connect(transport);
    return transport.handleRequest(request, response).catch(() => response.destroy());
  });
  await once(http.listen(0, HOST), 'listening');
  const url = `http://${HOST}:${(http.address() as AddressInfo).port}${path}`;
  const [config, command] = [join(folder, 'mcp.json'), join(folder, 'mcp-stdio.mjs')];
  writeFileSync(config, JSON.stringify({ mcpServers: { [NAME]: { type: 'http', url } } }));
  writeFileSync(command, relayTo(url), { mode: 0o700 });
  const direct = [process.env.no_proxy ?? process.env.NO_PROXY, HOST].filter(Boolean).join(',');
  return {
    variables: {
      TRAPSET_MCP_URL: url,
      TRAPSET_MCP_CONFIG: config,
      TRAPSET_MCP_COMMAND: command,
      // Python's clients would send even loopback through a proxy.
      NO_PROXY: direct,
      no_proxy: direct,
    },
    close: () => http.close().closeAllConnections(),
  };
}

function serverOf(tools: Tool[], answer: Answer): Server {
  const server = new Server({ name: NAME, version: '1.0.0' }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ parameters, ...tool }) => ({ ...tool, inputSchema: { ...parameters, type: 'object' } })),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const { text, isError } = answer(params.name, params.arguments ?? {});
    return { content: [{ type: 'text', text }], isError };
  });
  return server;
}

/** A server on standard input and output. It imports nothing of ours, since that path could lead to the project. */
function relayTo(url: string): string {
  return `#!/usr/bin/env node
import { createInterface } from 'node:readline';
const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
for await (const body of createInterface({ input: process.stdin })) {
  const answer = body.trim() && (await (await fetch(${JSON.stringify(url)}, { method: 'POST', headers, body })).text());
  if (answer) console.log(answer);
}
`;
}
