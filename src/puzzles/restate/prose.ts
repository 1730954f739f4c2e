import { errorAt, messageOf } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { type InMemory, inMemory, readText } from '../../io/text.js';

/** The parts of mammoth's document tree that carry text. */
interface WordElement {
  type: string;
  value?: string;
  children?: WordElement[];
  styleName?: string | null;
  numbering?: { level: string; isOrdered: boolean } | null;
}

/** The text of a plain, Markdown or Word file. */
export async function readProse(file: string): Promise<string> {
  const source = inMemory(file, LIMITS.documentBytes);
  const isWord = source.bytes.toString('latin1', 0, 2) === 'PK' && source.bytes.includes('word/');
  const text = isWord ? await markdownOfWord(source) : readText(source);
  if (Buffer.byteLength(text) > LIMITS.promptBytes)
    throw errorAt({ file }, 'the file is larger than the limit of 2 MB.');
  if (text.trim() === '') throw errorAt({ file }, 'the file is empty.');
  return text.replace(/\r\n?/g, '\n');
}

/** Word counts its headings and lists itself, and mammoth's plain text leaves out those numbers, by which rules are cited. */
async function markdownOfWord({ file, bytes }: InMemory): Promise<string> {
  const { default: mammoth } = await import('mammoth');
  let body: WordElement[] = [];
  const transformDocument = (document: WordElement) => {
    body = document.children ?? [];
    return { ...document, children: [] };
  };
  await mammoth.convertToHtml({ buffer: bytes }, { transformDocument }).catch((error) => {
    throw errorAt({ file }, `this Word file cannot be read (${messageOf(error)}). Save it again as .docx, or as text.`);
  });

  // Each list has level objects of its own, so they keep the lists' counts apart.
  const counts = new Map<object, number>();
  let open: object[] = [];
  function markerOf(numbering: NonNullable<WordElement['numbering']>): string {
    const level = Number(numbering.level);
    if (!numbering.isOrdered) return `${'  '.repeat(level)}- `;
    for (const deeper of open.slice(level + 1)) counts.delete(deeper);
    open = [...open.slice(0, level), numbering];
    counts.set(numbering, (counts.get(numbering) ?? 0) + 1);
    return `${open.map((each) => counts.get(each)).join('.')}${open.length === 1 ? '.' : ''} `;
  }
  function blockOf(element: WordElement): string {
    if (element.type === 'table') {
      const rows = (element.children ?? []).map(({ children = [] }) =>
        children.map((cell) => textIn(cell).replaceAll('\n', ' ').trim()),
      );
      return rows
        .flatMap((cells, index) => (index === 0 ? [cells, cells.map(() => '---')] : [cells]))
        .map((cells) => `| ${cells.join(' | ')} |`)
        .join('\n');
    }
    const text = textIn(element).trim();
    const [heading, depth = 1] = /^(?:title|heading (\d))$/i.exec(element.styleName ?? '') ?? [];
    return (
      text &&
      `${heading ? `${'#'.repeat(Number(depth))} ` : ''}${element.numbering ? markerOf(element.numbering) : ''}${text}`
    );
  }
  return body.map(blockOf).filter(Boolean).join('\n\n');
}

function textIn({ type, value = '', children = [] }: WordElement): string {
  if (type === 'text') return value;
  return children.map(textIn).join('') + ({ tab: ' ', break: '\n', paragraph: '\n' }[type] ?? '');
}
