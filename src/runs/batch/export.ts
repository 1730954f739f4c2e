import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError, placed } from '../../core/errors.js';
import { groupBy } from '../../core/lists.js';
import { listOf } from '../../core/text.js';
import { writePrivate } from '../../io/write.js';
import { requestOf } from '../../models/providers/protocol.js';
import { parseModel } from '../../models/providers/services.js';
import { noteSend } from '../../puzzles/sets/history.js';
import type { Plan } from '../plan.js';
import { recipientOf } from '../sends.js';
import { beginRun } from '../store.js';
import { type Transcript, unfinished } from '../transcript.js';
import { BATCH_FORMATS, type BatchFormat, customId } from './formats.js';

export interface Exported {
  files: { file: string; model: string; requests: number }[];
  /** Calls that were left out because an earlier file holds them and has not been answered. */
  awaited: number;
}

/** Writes what a run lacks as batch requests, in its `batch` folder, and notes in the run which file holds each. */
export function exportBatch(folder: string, plan: Plan, { force = false } = {}): Exported {
  for (const { model } of plan.arms) batchingOf(model);
  const stepped = plan.arms.find(({ deployment }) => deployment && !deployment.schema);
  if (stepped)
    throw new InputError(`${stepped.name} takes several steps, and a batch has one. Use "trapset run" for it.`);
  const { run, log } = beginRun(folder, plan);
  try {
    const left = unfinished(run, plan);
    const due = left.filter(({ failure }) => force || failure?.batch === undefined);
    // A schema that one service cannot enforce is refused before any file is written.
    for (const { arm, outputs } of due.filter(({ outputs }) => outputs?.schema)) {
      const { protocol, name } = batchingOf(arm.model);
      placed({ file: arm.name }, () => requestOf(protocol, name, [], arm.settings, outputs));
    }
    const files: Exported['files'] = [];
    for (const [model, own] of groupBy(due, ({ arm }) => arm.model)) {
      const { format, protocol, name } = batchingOf(model);
      const lineOf = (transcript: Transcript) => {
        const { body } = requestOf(protocol, name, transcript.messages, transcript.arm.settings, transcript.outputs);
        return JSON.stringify(format.request(customId(run, transcript.arm, transcript.slot), body));
      };
      if (plan.set) noteSend(plan.set, { ...recipientOf(model), use: 'batch' });
      for (const part of split(own, lineOf, format)) {
        const file = freeName(join(folder, 'batch'), model, format);
        writePrivate(file, contentOf(part, lineOf, format));
        const batch = basename(file);
        const error = `its result has not been imported from the batch ${batch}.`;
        for (const { slot } of part) log.append({ ...slot, turn: 1, kind: 'failure', error, batch });
        files.push({ file, model, requests: part.length });
      }
    }
    return { files, awaited: left.length - due.length };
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

function* contentOf(
  due: Transcript[],
  lineOf: (transcript: Transcript) => string,
  format: BatchFormat,
): Generator<string> {
  for (const [index, transcript] of due.entries())
    yield (index === 0 ? format.opening : format.between) + lineOf(transcript);
  yield format.closing;
}

function freeName(folder: string, model: string, { extension }: BatchFormat): string {
  for (let number = 1; ; number++) {
    const file = join(folder, `${model.replace(/[^\w.-]+/g, '-').slice(0, 100)}-${number}.${extension}`);
    if (!existsSync(file)) return file;
  }
}
