import { connect } from '../../src/models/connect.js';
import { KEYS, setVariables } from '../runs/support.js';
import { chatServer } from '../support/chat-server.js';

export const ollamaChat = (message, more = {}) => ({
  body: {
    model: 'scripted-1',
    message: { role: 'assistant', ...message },
    ...{ done: true, done_reason: 'stop', prompt_eval_count: 11, eval_count: 7, ...more },
  },
});

export const said = (text) => ({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] });

/** A body of the Responses API, which is incomplete if it is given a reason. */
export const response = (output, reason) => ({
  body: {
    model: 'scripted-1',
    status: reason ? 'incomplete' : 'completed',
    error: null,
    incomplete_details: reason ? { reason } : null,
    output,
    usage: { input_tokens: 11, output_tokens: 7, total_tokens: 18 },
  },
});

/** A model that is connected to a scripted server. */
export async function served(model, answer) {
  const { url, requests } = await chatServer(answer);
  setVariables(KEYS);
  return { ...(await connect(model, {}, { baseUrl: url })), requests };
}
