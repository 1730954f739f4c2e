import type { Message, Reply } from '../model.js';

/** A shorter key is a stand-in such as "x", and hiding it would only garble messages. */
const SHORTEST = 4;
/** Longer than a word, or not made of letters alone. */
const UNLIKE_PROSE = /^(?:.{12,}|(?=.*[^a-z]).{8,})$/i;

/** Takes keys out of whatever a server or a program says, before it is shown or stored. */
export class Secrets {
  private readonly forms: string[];

  constructor(secrets: string[]) {
    const forms = secrets
      .filter(({ length }) => length >= SHORTEST)
      .flatMap((secret) => {
        const escaped = JSON.stringify(secret).slice(1, -1);
        return [secret, encodeURIComponent(secret), escaped, escaped.replaceAll('/', '\\/')];
      });
    this.forms = [...new Set(forms)].sort((a, b) => b.length - a.length);
  }

  hide(text: string): string {
    return without(this.forms, text);
  }

  /** A reply is going to be scored, so ordinary words and those of its prompt stay, even if a key is set to one. */
  hideIn(reply: Reply, messages: Message[]): Reply {
    const forms = this.forms.filter(
      (form) => UNLIKE_PROSE.test(form) && !messages.some(({ content }) => content.includes(form)),
    );
    if (forms.length === 0) return reply;
    const { text, reasoning, toolCalls, native, served, finishReason } = reply;
    const throughout = <T>(value: T): T =>
      value && JSON.parse(JSON.stringify(value), (_, each) => (typeof each === 'string' ? without(forms, each) : each));
    return {
      ...reply,
      text: without(forms, text),
      reasoning: reasoning && without(forms, reasoning),
      toolCalls: throughout(toolCalls),
      native: throughout(native),
      served: served && without(forms, served),
      finishReason: finishReason && without(forms, finishReason),
    };
  }
}

function without(secrets: string[], text: string): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text);
}
