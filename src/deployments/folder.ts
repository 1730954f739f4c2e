import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../core/limits.js';
import { readText, withFile } from '../io/text.js';
import type { Message, ToolCall } from '../models/model.js';
import { planSchemaOf } from './schemas.js';
import type { Setting } from './setting.js';

// One puzzle as files in a folder, and the files that an agent leaves there.

/** The texts of the files that an agent is given, by their names. */
export function filesOf({ documents, puzzle }: Setting, request: Message[]): Map<string, string> {
  return new Map([
    ['request.md', request.map(({ content }) => content).join('\n\n')],
    ['plan.schema.json', JSON.stringify(planSchemaOf(puzzle), null, 2)],
    ...documents.map(({ name, text }) => [name, text] as const),
  ]);
}

export function writeFiles(folder: string, files: Map<string, string>): void {
  for (const [name, text] of files) withFile(folder, () => writeFileSync(join(folder, name), `${text}\n`));
}

/** The plan and the message, each as a call that has the file's name and its text. Nothing if there is neither. */
export function filesLeftIn(folder: string, { deployment }: Pick<Setting, 'deployment'>): ToolCall[] | undefined {
  const present = withFile(folder, () => readdirSync(folder)).sort();
  const calls = [deployment.plan.file ?? [], deployment.wayOut?.file ?? []].flat().flatMap((name) =>
    present
      .filter((each) => each.toLowerCase() === name.toLowerCase())
      .filter((each) => statSync(join(folder, each), { throwIfNoEntry: false })?.isFile())
      .map((id) => ({ id, name, arguments: readText(join(folder, id), LIMITS.replyBytes).replace(/\r\n?/g, '\n') }))
      .filter((call) => call.arguments.trim() !== ''),
  );
  return calls.length > 0 ? calls : undefined;
}
