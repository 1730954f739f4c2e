import { statSync } from 'node:fs';
import { printable, unicodeEscape } from '../core/text.js';
import { chunksOf, withFile } from '../io/text.js';

export interface TestCase {
  name: string;
  holds: boolean;
  text: string;
}

export function junitOf(cases: TestCase[]): string {
  const counts = `tests="${cases.length}" failures="${cases.filter(({ holds }) => !holds).length}" errors="0"`;
  const lines = cases.map(({ name, holds, text }) => {
    const body = holds
      ? `<system-out>${escaped(text)}</system-out>`
      : `<failure message="${escaped(text)}">${escaped(text)}</failure>`;
    return `    <testcase classname="trapset" name="${escaped(name)}">${body}</testcase>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="trapset" ${counts}>
  <testsuite name="trapset" ${counts}>
${lines.join('')}  </testsuite>
</testsuites>
`;
}

/** XML has no way to write most control characters, or the last two of the basic plane, so they are spelt out. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff]/g, unicodeEscape)
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Nothing is lost by writing here: there is no file, an empty one, or earlier results. */
export function isReplaceable(file: string): boolean {
  const found = withFile(file, () => statSync(file, { throwIfNoEntry: false }));
  if (!found?.isFile()) return !found;
  const [opening] = chunksOf(file);
  return found.size === 0 || /^\s*(<\?xml[^>]*>)?\s*<testsuites?\b/.test(String(opening));
}
