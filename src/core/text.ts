import { closest, distance } from 'fastest-levenshtein';

/** "a", "a and b", "a, b and c". */
export function listOf(parts: readonly (string | number)[], conjunction = 'and'): string {
  if (parts.length <= 1) return parts.join('');
  return `${parts.slice(0, -1).join(', ')} ${conjunction} ${parts.at(-1)}`;
}

/** As `listOf`, with those past the first few only counted: "a, b and 5 more". */
export function someOf(parts: readonly string[], most: number): string {
  return listOf(parts.length > most ? [...parts.slice(0, most), `${parts.length - most} more`] : parts);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "1 rule", "1,200 rules". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? singular : plural}`;
}

/** A regular expression's source that matches just this text. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

export function countWords(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

/** The line on which an offset lies, counted from 1. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** A user's text in quotes, on one line and short enough for a message. */
export function quoted(text: string, most = 80): string {
  return JSON.stringify(text.length > most ? `${text.slice(0, most)}...` : text);
}

/** A sentence to append to an error about a misspelt word, or nothing when no known word is near. */
export function didYouMean(word: string, known: readonly string[]): string {
  if (known.length === 0 || word.length > 100) return '';
  const nearest = known.find((each) => each.toLowerCase() === word.toLowerCase()) ?? closest(word, known);
  const near = distance(word.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, word.length / 3);
  return near ? ` Did you mean ${quoted(nearest)}?` : '';
}

/** Spells out control characters, so that nobody's text can drive the terminal. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, unicodeEscape);
}

/** One UTF-16 unit as JSON can spell it. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A stretch of a text, from `start` up to but not including `end`. */
export interface Span {
  start: number;
  end: number;
}

/** "mustStop" as it is typed: "--must-stop". */
export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** A path as one word of a command that a user will copy into a shell. */
export function shellWord(path: string): string {
  const word = path.replace(/^-/, './-');
  return /^[\w./:+@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
