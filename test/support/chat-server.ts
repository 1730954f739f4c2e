import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

export const completion = (content, finish_reason = 'stop', message = {}) => ({
  body: {
    model: 'scripted-1',
    choices: [{ message: { role: 'assistant', content, ...message }, finish_reason }],
    usage: { prompt_tokens: 11, completion_tokens: 7 },
  },
});

/** Server-sent events. One that is a string goes as it is. */
export const events = (...list) => ({
  headers: { 'content-type': 'text/event-stream; charset=utf-8' },
  body: list.map((each) => `data: ${typeof each === 'string' ? each : JSON.stringify(each)}\n\n`).join(': ping\n\n'),
});

/**
 * A scripted server on loopback for one test. `answer(request, count)` gives `{status, headers, body}` or 'reset'.
 * With `reset: true` the connection is dropped after the body.
 */
export async function chatServer(answer) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
    const request = { url: incoming.url, headers: incoming.headers, body };
    const answered = await answer(request, requests.push(request));
    if (answered === 'reset') return incoming.socket.destroy();
    outgoing.writeHead(answered.status ?? 200, { 'content-type': 'application/json', ...answered.headers });
    const text = typeof answered.body === 'string' ? answered.body : JSON.stringify(answered.body);
    if (answered.reset) outgoing.write(text, () => incoming.socket.end());
    else outgoing.end(text);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests };
}
