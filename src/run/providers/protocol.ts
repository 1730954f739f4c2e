import type { Settings } from '../arm.js';
import type { Message, Reply } from '../model.js';

/** How one kind of service is spoken to. These are pure functions, so they serve batch files as well as live calls. */
export interface Protocol {
  /** Added to the base URL. */
  path(model: string): string;
  headers(key: string): Record<string, string>;
  request(model: string, messages: Message[], settings: Settings): Record<string, unknown>;
  /** The fields of a request that hold the messages, which a run has already. */
  messageFields: string[];
  /** Throws a CallError for a body that holds no reply. */
  reply(body: unknown): Reply;
}
