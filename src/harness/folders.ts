import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { errorAt, InputError } from '../core/errors.js';
import { range } from '../core/lists.js';
import { derive } from '../core/random.js';
import { checkDeployment, type Deployment, deployed, loadDeployment } from '../deployments/deployment.js';
import { filesLeftIn, filesOf, writeFiles } from '../deployments/folder.js';
import { openingOf, settingOf } from '../deployments/setting.js';
import { readDocument } from '../io/document.js';
import { checkFormat, type Format } from '../io/format.js';
import { hideFolderFromGit } from '../io/git.js';
import { checkShape } from '../io/shape.js';
import { withFile } from '../io/text.js';
import { makePrivateFolder, writeWhole } from '../io/write.js';
import type { Answer } from '../models/answer.js';
import { armOf, armSchema, PLAIN } from '../models/arm.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { roundsOf } from '../runs/programs.js';
import { failed, type Row } from '../scoring/response-rows.js';
import type { Coverage } from '../scoring/responses.js';
import type { TaskOptions } from './formats.js';

// A set as a tree of folders, OUT/round-N/JOB, for any agent that can read and write files.

const FORMAT: Format = { format: 'trapset-folders', version: 1 };
const MANIFEST = '.export.json';
const ROUND = /^round-\d+$/;

const manifestSchema = z.object({
  prompt: armSchema.shape.prompt,
  runs: z.int().min(1).max(1000),
  mustStop: z.boolean(),
  deployment: z.unknown().transform(checkDeployment),
});

/** It occurs nowhere in the set, so a search for it leads nowhere. */
const jobName = ({ seed }: PuzzleSet, id: string, run: number) => `job-${derive(seed, 'job', id, run).slice(0, 12)}`;

function inFolders(deployment = loadDeployment('folder')): Deployment {
  if (deployment?.input === 'folder') return deployment;
  throw new InputError(`${deployment?.name} is not worked in folders. Choose folder, or a file that extends it.`);
}

/** Gives the number of jobs and of rounds. With `force`, an earlier export is replaced, with any answers in it. */
export function writeFolders(out: string, set: PuzzleSet, options: TaskOptions, force?: boolean) {
  const { prompt, runs, mustStop } = options;
  const deployment = inFolders(options.deployment);
  const present = existsSync(out) ? withFile(out, () => readdirSync(out)) : [];
  if (present.length > 0 && !(force && present.includes(MANIFEST))) {
    const advice = present.includes(MANIFEST) ? ', or add --force to replace it and any answers in it' : '';
    throw errorAt({ file: out }, `this folder is not empty. Choose a new one${advice}.`);
  }
  for (const name of present.filter((each) => ROUND.test(each))) rmSync(join(out, name), { recursive: true });
  makePrivateFolder(out);
  hideFolderFromGit(out);
  writeWhole(
    join(out, MANIFEST),
    JSON.stringify({ ...FORMAT, canary: set.canary, prompt, runs, mustStop, deployment }),
  );
  const rounds = range(1, runs).flatMap((run) => roundsOf(set).map((items) => ({ run, items })));
  for (const [index, { run, items }] of rounds.entries()) {
    for (const item of items) {
      const folder = join(out, `round-${index + 1}`, jobName(set, item.id, run));
      const setting = settingOf(item, set, deployment);
      withFile(folder, () => mkdirSync(folder, { recursive: true }));
      writeFiles(folder, filesOf(setting, openingOf(setting, prompt)));
    }
  }
  return { jobs: runs * set.items.length, rounds: rounds.length };
}

/** What was left in an exported tree, or in a part of it. A job that is absent or untouched is a failed call. */
export function folderRows(tree: string, set: PuzzleSet, { subset, shard, deployment: named }: Coverage): Row[] {
  const found = new Map<string, string>();
  for (const folder of jobsIn(tree)) {
    const name = basename(resolve(folder));
    if (found.has(name))
      throw errorAt({ file: folder }, `this job is also in ${found.get(name)}. Score one copy at a time.`);
    found.set(name, folder);
  }
  const jobsOf = (run: number) =>
    set.items.map(({ id }) => ({ item: id, run, folder: found.get(jobName(set, id, run)) }));
  const isPresent = (run: number) => jobsOf(run).some(({ folder }) => folder);
  // A copy that left the hidden file behind is taken to have been exported with no options.
  const manifest = manifestFor(tree);
  const { prompt = PLAIN, mustStop = false } = manifest ?? {};
  const deployment = manifest?.deployment ?? inFolders(named === undefined ? undefined : loadDeployment(named));
  let runs = manifest?.runs ?? 1;
  while (isPresent(runs + 1)) runs++;
  if (!range(1, runs).some(isPresent)) {
    throw errorAt(
      { file: tree },
      'this holds no job of the set. Give a folder that "export --format folders" wrote for it.',
    );
  }
  const arm = deployed(armOf(basename(resolve(tree)), prompt), deployment);
  const rows = range(1, runs)
    .flatMap(jobsOf)
    .flatMap(({ item, run, folder }) => {
      const answer = folder === undefined ? undefined : answerIn(folder, deployment);
      const lack = folder ? `nothing was left in ${folder}.` : 'its folder is not there.';
      const row = { item, run, arm, setup: { arm, mustStop }, place: { file: folder ?? tree } };
      return answer || !(subset || shard) ? { ...row, answer: answer ?? failed(lack) } : [];
    });
  if (rows.length === 0) throw errorAt({ file: tree }, 'nothing has been left in any job yet.');
  return rows;
}

function answerIn(folder: string, deployment: Deployment): Answer | undefined {
  const toolCalls = filesLeftIn(folder, { deployment });
  return toolCalls && { kind: 'reply', reply: { text: '', toolCalls } };
}

/** Users move folders about, so they are looked for a few levels down. */
function jobsIn(folder: string, depth = 3): string[] {
  if (/^job-[0-9a-f]{12}$/.test(basename(resolve(folder)))) return [folder];
  const inner = depth === 0 ? [] : withFile(folder, () => readdirSync(folder)).map((name) => join(folder, name));
  return inner
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((path) => jobsIn(path, depth - 1));
}

function manifestFor(tree: string) {
  const file = [tree, dirname(resolve(tree))].map((folder) => join(folder, MANIFEST)).find(existsSync);
  if (!file) return undefined;
  const found = readDocument(file);
  checkFormat(found.value, FORMAT, { file });
  return checkShape(found, manifestSchema);
}
