import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorAt, InputError } from '../core/errors.js';
import { isHiddenFromGit } from '../io/git.js';
import { withFile } from '../io/text.js';
import { refuseAsOutput, writePrivate, writePublic } from '../io/write.js';
import { pageOf } from '../output/html.js';
import { markdownOf } from '../output/markdown.js';
import type { Sections } from './task.js';

const FORMATS = {
  html: async ({ title, blocks }) => [await pageOf(title, blocks())],
  markdown: async ({ title, blocks }) => [markdownOf(title, blocks())],
  csv: async ({ csv }) => csv?.() ?? [],
} satisfies Record<string, (sections: Sections) => Promise<Iterable<string>>>;

/** How the Markdown and the CSV of a report open. */
const OPENINGS = ['# trapset', 'arm,model,prompt,baseline,'];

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
      const advice =
        'Choose another name, or add --force. For a report that can be published, "trapset report" has --public.';
      throw errorAt(
        { file },
        `this report may be committed or published, and a private one would replace it. ${advice}`,
      );
    }
  }
  return targets;
}

export async function writeReport({ format, file }: Target, sections: Sections, options: FileOptions): Promise<void> {
  (options.public ? writePublic : writePrivate)(file, await FORMATS[format](sections));
}

function isReport(file: string): boolean {
  const bytes = Buffer.alloc(OPENING_BYTES);
  const descriptor = withFile(file, () => openSync(file, 'r'));
  readSync(descriptor, bytes);
  closeSync(descriptor);
  const opening = bytes.toString();
  const isPage = opening.startsWith('<!doctype html>') && opening.includes('<meta name="generator" content="trapset ');
  return isPage || OPENINGS.some((start) => opening.startsWith(start));
}
