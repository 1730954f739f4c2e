import { jsonrepair } from 'jsonrepair';
import { spokenText } from '../core/thoughts.js';
import { jsonOrNothing } from '../io/json.js';
import { faultIn } from './answer.js';
import type { Reply } from './model.js';

const TOKENS = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\.{3}|[{}]/y;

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
  const [only, another] = new Set(Array.from(objectsIn(spokenText(text)), repaired));
  return only && another === undefined ? JSON.parse(only) : undefined;
}

/** Mends commas, comments and quotes. An object that never closes, or has an ellipsis, lacks something and is left. */
function repaired({ source, isWhole }: { source: string; isWhole: boolean }): string {
  try {
    return isWhole ? JSON.stringify(JSON.parse(jsonrepair(source))) : '';
  } catch {
    return '';
  }
}

/** Each outermost pair of braces that opens as JSON does. One that is never closed runs to the end. */
function* objectsIn(text: string): Generator<{ source: string; isWhole: boolean }> {
  const opening = /\{\s*(?:"|\/\/|'\w+'\s*:)/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    let [end, depth, elided] = [found.index, 0, false];
    do {
      TOKENS.lastIndex = end;
      const token = TOKENS.exec(text)?.[0];
      depth += Number(token === '{') - Number(token === '}');
      elided ||= token === '...';
      end += token?.length ?? 1;
    } while (depth > 0 && end < text.length);
    yield { source: text.slice(found.index, end), isWhole: depth === 0 && !elided };
    opening.lastIndex = end;
  }
}
