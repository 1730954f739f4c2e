import { type ChildProcess, spawn } from 'node:child_process';
import { LIMITS, REPLY_TOO_LONG } from '../core/limits.js';
import type { Settings } from './arm.js';
import { CallError, type Message, type Reply } from './model.js';
import { Secrets } from './providers/secrets.js';

/** With these, a program under test could open a set and read its keys. */
const WITHHELD = { TRAPSET_PASSPHRASE: undefined, TRAPSET_IDENTITY: undefined, TRAPSET_LEDGER_SECRET: undefined };
const WINDOWS = process.platform === 'win32';
const SECRET_VARIABLE = /KEY|TOKEN|SECRET|PASSWORD/i;
/** The shell's codes for a command that it cannot find or cannot start. */
const NO_PROGRAM = [126, 127];
const KEPT_ERROR_CHARACTERS = 20_000;

const running = new Set<ChildProcess>();
process.on('exit', () => running.forEach(killGroup));

/** A user's program. The shell sees the command alone: the prompt goes to standard input. */
export function execModel(command: string, settings: Settings, timeout: number) {
  const { temperature, maxTokens, reasoningEffort, body, stdin = 'prompt' } = settings;
  const variables = {
    TRAPSET_TEMPERATURE: temperature?.toString(),
    TRAPSET_MAX_TOKENS: maxTokens?.toString(),
    TRAPSET_REASONING_EFFORT: reasoningEffort,
    TRAPSET_BODY: body && JSON.stringify(body),
  };
  const secrets = new Secrets(
    Object.entries(process.env).flatMap(([name, value = '']) => (SECRET_VARIABLE.test(name) ? value : [])),
  );
  return async (messages: Message[]): Promise<Reply> => {
    const input =
      stdin === 'messages' ? `${JSON.stringify(messages)}\n` : messages.map(({ content }) => content).join('\n\n');
    const { status, output, errors } = await execute(command, input, variables, timeout);
    if (status === 0) return secrets.hideIn({ text: output, finish: 'stop', sent: { stdin, ...variables } }, messages);
    const said = secrets.hide(errors).replace(/\s+/g, ' ').trim().slice(-300);
    const ending = typeof status === 'number' ? `exited with code ${status}` : `was ended by ${status}`;
    const stopsModel = NO_PROGRAM.some((code) => code === status);
    throw new CallError(
      `the program ${ending}.${stopsModel ? ' Check the command.' : ''}${said && ` It said: ${said}`}`,
      { stopsModel },
    );
  };
}

interface Exit {
  /** A code, or the name of a signal. */
  status: number | string | null;
  output: string;
  errors: string;
}

function execute(command: string, input: string, variables: NodeJS.ProcessEnv, timeout: number): Promise<Exit> {
  return new Promise((resolve, reject) => {
    // In a group of its own, the program can be killed with all that it started, and Ctrl-C lets it finish.
    const child = spawn(command, {
      shell: true,
      detached: !WINDOWS,
      env: { ...process.env, ...WITHHELD, ...variables },
    });
    const chunks: Buffer[] = [];
    let size = 0;
    let errors = '';
    const release = () => {
      clearTimeout(timer);
      if (running.delete(child)) killGroup(child);
    };
    const fail = (cause: string) => {
      release();
      for (const stream of child.stdio ?? []) stream?.destroy();
      reject(new CallError(cause));
    };
    const timer = setTimeout(
      fail,
      timeout * 1000,
      `the program was killed after ${timeout} s. To wait longer, raise --timeout.`,
    );
    running.add(child);
    child.on('error', ({ message }) => fail(`the program could not be started (${message}).`));
    // Whatever it left in the background would keep its output open.
    child.on('exit', () => running.delete(child) && killGroup(child));
    child.on('close', (code, signal) => {
      release();
      resolve({ status: code ?? signal, output: Buffer.concat(chunks).toString(), errors });
    });
    child.stdout.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > LIMITS.replyBytes) fail(REPLY_TOO_LONG);
      else chunks.push(chunk);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      errors = (errors + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    // A program need not read its input.
    child.stdin.on('error', () => undefined).end(input);
  });
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(WINDOWS ? pid : -pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
