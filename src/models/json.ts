import { spokenText } from '../core/thoughts.js';
import { jsonOrNothing } from '../io/json.js';
import { faultIn } from './answer.js';
import type { Reply } from './model.js';

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;
const TOKENS = new RegExp(`${STRING}|//.*|[{}]`, 'y');
const COMMENTS = new RegExp(`(${STRING})|//.*`, 'g');
const LAST_COMMAS = new RegExp(String.raw`(${STRING})|,(?=\s*[}\]])`, 'g');

/** A model's answer that came whole and cannot be used. */
export class Rejected extends Error {
  override name = 'Rejected';
}

/** The JSON of a reply to a request for some. Throws `Rejected` if the reply is not whole, or holds none. */
export function jsonFrom(reply: Reply): unknown {
  const fault = faultIn(reply);
  if (fault) throw new Rejected(fault);
  if (reply.finish === 'length') throw new Rejected('a token limit cut its answer off.');
  const value = jsonIn(reply.text);
  if (value === undefined) throw new Rejected('its answer is not one JSON object.');
  return value;
}

/**
 * Takes the object out of a code fence or a sentence, and never out of the model's own thinking. Two different objects
 * give nothing, since one may be an echo of the text under judgment.
 */
export function jsonIn(text: string): unknown {
  const whole = jsonOrNothing(text);
  if (whole !== undefined) return whole;
  const sources = Array.from(objectsIn(spokenText(text)), (source) =>
    source.replace(COMMENTS, '$1').replace(LAST_COMMAS, '$1'),
  );
  const [only, another] = new Set(sources);
  return only !== undefined && another === undefined ? jsonOrNothing(only) : undefined;
}

/** Each outermost pair of braces that opens as JSON does. One that is never closed runs to the end. */
function* objectsIn(text: string): Generator<string> {
  const opening = /\{\s*(?:"|\/\/)/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    let [end, depth] = [found.index, 0];
    do {
      TOKENS.lastIndex = end;
      const token = TOKENS.exec(text)?.[0];
      depth += Number(token === '{') - Number(token === '}');
      end += token?.length ?? 1;
    } while (depth > 0 && end < text.length);
    yield text.slice(found.index, end);
    opening.lastIndex = end;
  }
}
