import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { groupBy } from '../../core/lists.js';
import { listOf } from '../../core/text.js';
import { writePrivate } from '../../io/write.js';
import { requestOf } from '../../models/providers/protocol.js';
import { parseModel } from '../../models/providers/services.js';
import { noteSend } from '../../puzzles/sets/history.js';
import { messagesOf, type Task, tasksLeft } from '../pending.js';
import type { Plan } from '../plan.js';
import { recipientOf } from '../sends.js';
import { beginRun } from '../store.js';
import { BATCH_FORMATS, type BatchFormat, customId } from './formats.js';

export interface Exported {
  files: { file: string; model: string; requests: number }[];
  /** Calls that were left out because an earlier file holds them and has not been answered. */
  awaited: number;
}

/** Writes what a run lacks as batch requests, in its `batch` folder, and notes in the run which file holds each. */
export function exportBatch(folder: string, plan: Plan, { force = false } = {}): Exported {
  for (const { model } of plan.arms) batchingOf(model);
  const { run, log } = beginRun(folder, plan);
  try {
    const left = tasksLeft(run, plan);
    const tasks = left.filter(({ batch }) => force || batch === undefined);
    const files: Exported['files'] = [];
    for (const [model, own] of groupBy(tasks, ({ arm }) => arm.model)) {
      const { format, protocol, name } = batchingOf(model);
      const lineOf = (task: Task) => {
        const { body } = requestOf(protocol, name, messagesOf(task), task.arm.settings);
        return JSON.stringify(format.request(customId(run, task.arm, task.slot), body));
      };
      noteSend(plan.set, { ...recipientOf(model), use: 'batch' });
      for (const part of split(own, lineOf, format)) {
        const file = freeName(join(folder, 'batch'), model, format);
        writePrivate(file, contentOf(part, lineOf, format));
        const batch = basename(file);
        const error = `its result has not been imported from the batch ${batch}.`;
        for (const { slot } of part) log.append({ ...slot, turn: 1, kind: 'failure', error, batch });
        files.push({ file, model, requests: part.length });
      }
    }
    return { files, awaited: left.length - tasks.length };
  } finally {
    log.close();
  }
}

function batchingOf(model: string) {
  const { provider, name, service } = parseModel(model);
  const format = BATCH_FORMATS.get(provider);
  if (format && service) return { format, name, protocol: service.protocol };
  const providers = listOf(Array.from(BATCH_FORMATS.keys(), (each) => `${each}:`));
  throw new InputError(`${model} has no batch format. Batches are for ${providers} models.`);
}

/** As few parts as the format's limits allow. */
export function split<T>(requests: T[], lineOf: (request: T) => string, format: BatchFormat): T[][] {
  const parts: T[][] = [];
  let part: T[] = [];
  let room = 0;
  for (const request of requests) {
    const size = Buffer.byteLength(lineOf(request)) + format.between.length;
    if (size > room || part.length === format.mostRequests) {
      part = [];
      parts.push(part);
      room = format.mostBytes - format.opening.length - format.closing.length;
    }
    part.push(request);
    room -= size;
  }
  return parts;
}

function* contentOf(tasks: Task[], lineOf: (task: Task) => string, format: BatchFormat): Generator<string> {
  for (const [index, task] of tasks.entries()) yield (index === 0 ? format.opening : format.between) + lineOf(task);
  yield format.closing;
}

function freeName(folder: string, model: string, { extension }: BatchFormat): string {
  for (let number = 1; ; number++) {
    const file = join(folder, `${model.replace(/[^\w.-]+/g, '-').slice(0, 100)}-${number}.${extension}`);
    if (!existsSync(file)) return file;
  }
}
