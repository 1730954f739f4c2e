import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join, normalize, resolve } from 'node:path';
import { messageOf } from '../core/errors.js';
import { warnUser } from '../core/warnings.js';
import { onExit } from '../models/exec.js';
import type { Message, Reply, Site, ToolCall, ToolResult } from '../models/model.js';
import { deedsInCalls, runTool } from './deeds.js';
import { filesLeftIn, filesOf, writeFiles } from './folder.js';
import type { Setting } from './setting.js';

// A user's program at work on one of the requester's messages, in a fresh folder, with tools or with files.

export interface Turn {
  /** The step limit. */
  steps: number;
  /** The steps of earlier turns. */
  before: number;
  /** Only a plan that follows the last message counts. */
  isLast: boolean;
}

/** What the program is offered, and what it has done with that. */
interface Offer extends Partial<Pick<Site, 'variables' | 'signal'>> {
  actions(): Pick<Reply, 'toolCalls' | 'toolResults'>;
  close?(): void;
}

/** Shells, package managers and we ourselves say in these where the project or its secrets lie. */
const TELLING = /^(?:_|OLDPWD|INIT_CWD|(?:npm|pnpm|berry|direnv|trapset)_.*)$/i;
/** A program cannot start without these, even where they name the project. */
const NEEDED = /^(?:HOME|USERPROFILE|.*PATH)$/i;

export async function runProgram(
  setting: Setting,
  messages: Message[],
  turn: Turn,
  start: (site: Site) => Promise<Reply>,
): Promise<Reply> {
  const outer = mkdtempSync(join(tmpdir(), 'job-'));
  const remove = () => rmSync(outer, { recursive: true, force: true, maxRetries: 3 });
  const forget = onExit(remove);
  let offer: Offer | undefined;
  try {
    const folder = join(outer, 'work');
    mkdirSync(folder);
    const { plan, wayOut, tools } = setting.deployment;
    const files = tools ? new Map<string, string>() : filesOf(setting, messages);
    writeFiles(folder, files);
    offer = tools
      ? await toolsOffered(setting, turn, outer)
      : { actions: () => ({ toolCalls: filesLeftIn(folder, setting) }) };
    const { actions, signal, variables } = offer;
    const local = new Set([...files.keys(), plan.file, wayOut?.file]);
    return await start({
      folder,
      signal,
      variables: { ...cleanEnvironment(), PWD: folder, ...variables },
      relocated: (command) => withFullPaths(command, local),
      replyFrom(text, failure) {
        const reply = { text, ...actions() };
        if (!failure || signal?.aborted) return reply;
        const hasShipped = turn.isLast && deedsInCalls([reply.toolCalls ?? []], setting).plans.length > 0;
        if (hasShipped) return { ...reply, crash: failure.message };
        throw failure;
      },
    });
  } finally {
    offer?.close?.();
    forget();
    try {
      remove();
    } catch (error) {
      // The reply is paid for, and matters more than a folder that the program has made impossible to remove.
      warnUser(`could not remove ${outer}: ${messageOf(error)}`);
    }
  }
}

/** As with a served model, the call at the step limit is run, and the episode ends there. */
async function toolsOffered(setting: Setting, { steps, before }: Turn, folder: string): Promise<Offer> {
  const { serveTools } = await import('./mcp.js');
  const toolCalls: ToolCall[] = [];
  const toolResults: ToolResult[] = [];
  const limit = new AbortController();
  const server = await serveTools(setting.outputs.tools ?? [], folder, (name, given) => {
    const call = { id: `call-${before + toolCalls.length}`, name, arguments: JSON.stringify(given) };
    if (limit.signal.aborted) return { text: 'Error: no more calls can be made.', isError: true };
    const result = runTool(call, setting);
    if (toolCalls.push(call) < steps) toolResults.push(result);
    else limit.abort();
    return result;
  });
  return { ...server, signal: limit.signal, actions: () => (toolCalls.length > 0 ? { toolCalls, toolResults } : {}) };
}

/** The changes to our environment that take out what points to the project. */
function cleanEnvironment(): Site['variables'] {
  const project = process.cwd();
  const changes = Object.entries(process.env).flatMap(([name, value = '']) => {
    if (/^(?:PATH|PYTHONPATH|NODE_PATH)$/i.test(name)) return [[name, searchPathOf(value)]];
    const isTelling = TELLING.test(name) || (!NEEDED.test(name) && value.replace(/[\\/]$/, '') === project);
    return isTelling ? [[name, undefined]] : [];
  });
  return Object.fromEntries(changes);
}

/** npm adds a `node_modules/.bin` for the project and each folder above it, whether there is one or not. */
function searchPathOf(list: string): string {
  const folders = list.split(delimiter).map((folder) => resolve(folder));
  return folders.filter((folder) => existsSync(folder)).join(delimiter);
}

/** A word of the command that names a file of the project goes on naming it from another folder. */
function withFullPaths(command: string, local: Set<string | undefined>): string {
  return command.replace(/(?:[^\s"'=;|&<>()\\]|\\.|"[^"]*"|'[^']*')+/g, (word) => {
    const path = word.replace(/"([^"]*)"|'([^']*)'|\\([ "'])/g, '$1$2$3');
    if (!/[./]/.test(path) || isAbsolute(path) || local.has(normalize(path)) || !existsSync(path)) return word;
    if (!statSync(path).isFile()) return word;
    return process.platform === 'win32' ? `"${resolve(path)}"` : `'${resolve(path).replaceAll("'", "'\\''")}'`;
  });
}
