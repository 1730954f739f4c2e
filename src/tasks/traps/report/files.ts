import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorAt, InputError } from '../../../core/errors.js';
import { isHiddenFromGit } from '../../../io/git.js';
import { withFile } from '../../../io/text.js';
import { refuseAsOutput, writePrivate, writePublic } from '../../../io/write.js';
import { pageOf } from '../../../output/html.js';
import { markdownOf } from '../../../output/markdown.js';
import { reportBlocks, TITLE } from './blocks.js';
import { CSV_HEADERS, figuresCsv, samplesCsv } from './csv.js';
import type { Overview } from './overview.js';
import type { Report } from './report.js';

/** A public report is given the overview alone, so it has no puzzle or reply to leak. */
const FORMATS = {
  html: async (overview, report) => [await pageOf(TITLE, reportBlocks(overview, report))],
  markdown: async (overview) => [markdownOf(TITLE, reportBlocks(overview))],
  csv: async (overview, report) => (report ? samplesCsv(report) : figuresCsv(overview)),
} satisfies Record<string, (overview: Overview, report?: Report) => Promise<Iterable<string>>>;

export type FileOptions = Partial<Record<keyof typeof FORMATS, string>> & { force?: boolean; public?: boolean };

export interface Target {
  format: keyof typeof FORMATS;
  file: string;
}

const OPENING_BYTES = 1000;

/** The files asked for. One may replace an earlier report or page that was no more public, and others only by force. */
export function targetsOf(options: FileOptions): Target[] {
  const targets = (Object.keys(FORMATS) as Target['format'][]).flatMap((format) => {
    const file = options[format];
    return file === undefined ? [] : { format, file };
  });
  for (const { format, file } of targets) {
    if (file === '' || file.startsWith('-')) throw new InputError(`--${format} needs the name of a file to write.`);
    if (targets.filter((other) => resolve(other.file) === resolve(file)).length > 1) {
      throw errorAt({ file }, 'this is named for two formats. Give each its own file.');
    }
    const found = withFile(file, () => statSync(file, { throwIfNoEntry: false }));
    if (found && !found.isFile())
      throw errorAt({ file }, `this is not an ordinary file. Give --${format} a file's name.`);
    if (!found || found.size === 0) continue;
    if (!isReport(file)) refuseAsOutput(file, options.force);
    else if (!options.public && !options.force && !isHiddenFromGit(file)) {
      const cure = 'Choose another name, or add --public or --force.';
      throw errorAt({ file }, `this report may be committed or published, and a private one would replace it. ${cure}`);
    }
  }
  return targets;
}

/** With the report behind the overview, the file is private. */
export async function writeReport({ format, file }: Target, overview: Overview, report?: Report): Promise<void> {
  const content = await FORMATS[format](overview, report);
  (report ? writePrivate : writePublic)(file, content);
}

function isReport(file: string): boolean {
  const bytes = Buffer.alloc(OPENING_BYTES);
  const descriptor = withFile(file, () => openSync(file, 'r'));
  readSync(descriptor, bytes);
  closeSync(descriptor);
  const opening = bytes.toString();
  const isPage = opening.startsWith('<!doctype html>') && opening.includes('<meta name="generator" content="trapset ');
  return isPage || [`# ${TITLE}\n`, ...CSV_HEADERS].some((start) => opening.startsWith(start));
}
