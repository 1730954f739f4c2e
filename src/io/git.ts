import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, lstatSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { errorAt, messageOf } from '../core/errors.js';
import { warnUser } from '../core/warnings.js';
import { withFile } from './text.js';

// A .gitignore beside a file works in any repository, even one that is started later, and needs no git program.
// It is only ever appended to, so neither the user's lines nor those of another process can be lost.

/** Ends the name of a file that is still being written. */
export const PARTIAL = '.trapset-partial';

const IGNORE = '.gitignore';
const PRIVATE = '# trapset: private';
const PUBLIC = '# trapset: safe to commit';
const EVERYTHING = [PRIVATE, '*'];

/** Has git ignore this one file. */
export function hideFromGit(file: string): void {
  const folder = dirname(file);
  amend(file, folder, 'hide', (lines) => {
    if (isHidden(file, lines)) return [];
    // A folder that was made for private files stays out of `git status` altogether.
    const own = readdirSync(folder).length === 0 && resolve(folder) !== process.cwd() ? [`/${IGNORE}`] : [];
    const partials = lines.includes(`/*${PARTIAL}`) ? [] : [`/*${PARTIAL}`];
    return [PRIVATE, patternOf(file), ...partials, ...own];
  });
}

/** For a folder that holds nothing but trapset's own files. */
export function hideFolderFromGit(folder: string): void {
  amend(folder, folder, 'hide', (lines) => (lines.includes('*') ? [] : EVERYTHING));
}

/** Undoes what the two above did to a file's name. The user's own rules stand. */
export function showToGit(file: string): void {
  amend(file, dirname(file), 'show', (lines) => {
    const ours = lines.some((line, index) => lines[index - 1] === PRIVATE && ['*', patternOf(file)].includes(line));
    const shown = lines.lastIndexOf(`!${patternOf(file)}`) > lastHiding(file, lines);
    return ours && !shown ? [PUBLIC, `!${patternOf(file)}`] : [];
  });
}

/** Whether the file was last written as a private one. Git goes on tracking a file that it was once shown. */
export function isHiddenFromGit(file: string): boolean {
  const rules = join(dirname(file), IGNORE);
  const lines = withFile(rules, () => linesOf(rules));
  return lastHiding(file, lines) > lines.lastIndexOf(`!${patternOf(file)}`);
}

/** No rule hides what git tracks, even after it was deleted: the next `git commit -a` would publish it. */
export function refuseIfTracked(file: string): void {
  const status = askGit(['--literal-pathspecs', 'ls-files', '--error-unmatch'], file);
  if (status === 0) {
    const advice = `Choose another name, or first: git rm -r --cached ${file}`;
    throw errorAt({ file }, `git tracks this, so the puzzles would be in your next commit. ${advice}`);
  }
  if (status !== 1 && existsSync(file) && !isHiddenFromGit(file)) {
    throw errorAt({ file }, 'git could not say whether it tracks this, so no puzzles go in it. Choose another name.');
  }
}

/** Git's exit status for a question about a path: 0 for yes and 1 for no, as it is outside a repository. */
function askGit(question: string[], path: string): number | null {
  let folder = dirname(resolve(path));
  while (!existsSync(folder)) folder = dirname(folder);
  if (!isInRepository(realpathSync(folder))) return 1;
  return spawnSync('git', [...question, '--', relative(folder, path)], { cwd: folder, stdio: 'ignore' }).status;
}

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, '.git')) || (folder !== dirname(folder) && isInRepository(dirname(folder)));
}

/** Whether a file in a folder is only what `hideFolderFromGit` or a crash left there. */
export function isLeftover(folder: string, name: string): boolean {
  return name.endsWith(PARTIAL) || (name === IGNORE && linesOf(join(folder, name)).join() === `${EVERYTHING},`);
}

function amend(subject: string, folder: string, aim: 'hide' | 'show', additionTo: (lines: string[]) => string[]): void {
  const file = join(folder, IGNORE);
  try {
    withFile(file, () => {
      const lines = linesOf(file);
      const added = additionTo(lines);
      if (added.length === 0) return;
      if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) {
        throw errorAt({ file }, 'this is a link, which git does not follow.');
      }
      appendFileSync(file, `${lines.at(-1) ? '\n' : ''}${added.join('\n')}\n`, { mode: 0o600 });
    });
  } catch (error) {
    if (aim === 'hide' && isInRepository(resolve(folder)) && askGit(['check-ignore'], subject) !== 0) {
      throw errorAt({ file: subject }, `git cannot be told to ignore this, so it is not written. ${messageOf(error)}`);
    }
    warnUser(`could not tell git about ${subject}. ${messageOf(error)} Check "git status" before you commit.`);
  }
}

function linesOf(file: string): string[] {
  return existsSync(file) ? readFileSync(file, 'utf8').split(/\r?\n/) : [];
}

/** The last line that matches decides, so any later exception could be one for this file. */
function isHidden(file: string, lines: string[]): boolean {
  return lastHiding(file, lines) > lines.findLastIndex((line) => line.startsWith('!'));
}

function lastHiding(file: string, lines: string[]): number {
  return Math.max(lines.lastIndexOf('*'), lines.lastIndexOf(patternOf(file)));
}

/** A pattern cannot hold a line break, so one is matched as any character. */
function patternOf(file: string): string {
  return `/${basename(file)
    .replace(/[\\*?[\]]| $/g, '\\$&')
    .replace(/[\r\n]/g, '?')}`;
}
