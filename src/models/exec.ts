import { execa, type Result } from 'execa';
import { LIMITS, REPLY_TOO_LONG } from '../core/limits.js';
import type { Settings } from './arm.js';
import { CallError, type Message, type Outputs, type Reply, type Site } from './model.js';
import { Secrets } from './providers/secrets.js';
import { withEnumsShared } from './schema.js';

/** With these, a program under test could open a set and read its keys. */
const WITHHELD = { TRAPSET_PASSPHRASE: undefined, TRAPSET_IDENTITY: undefined, TRAPSET_LEDGER_SECRET: undefined };
const WINDOWS = process.platform === 'win32';
const SECRET_VARIABLE = /KEY|TOKEN|SECRET|PASSWORD/i;
/** The shell's codes for a command that it cannot find or cannot start. */
const NO_PROGRAM = [126, 127];
/** A program may log far more than it replies. */
const MOST_ERROR_BYTES = 25 * LIMITS.replyBytes;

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
  return async (messages: Message[], { schema, site }: Outputs = {}): Promise<Reply> => {
    const input =
      stdin === 'messages' ? `${JSON.stringify(messages)}\n` : messages.map(({ content }) => content).join('\n\n');
    const TRAPSET_SCHEMA = schema && JSON.stringify(withEnumsShared(schema));
    const { output, failure } = await runCommand(site?.relocated(command) ?? command, {
      ...site,
      input,
      timeout,
      secrets,
      variables: { ...site?.variables, ...variables, TRAPSET_SCHEMA },
    });
    if (failure && !site) throw failure;
    const reply = site?.replyFrom(output, failure) ?? { text: output };
    return secrets.hideIn({ ...reply, finish: 'stop', sent: { stdin, ...variables } }, messages);
  };
}

interface CommandOptions extends Partial<Pick<Site, 'folder' | 'variables' | 'signal'>> {
  input: string;
  /** In seconds. */
  timeout: number;
  /** Taken out of what a failing program says. */
  secrets: Secrets;
}

/** Gives what the command wrote to standard output, and why it failed if it did. */
async function runCommand(command: string, options: CommandOptions): Promise<{ output: string; failure?: CallError }> {
  const { input, timeout, folder, variables, signal } = options;
  // In a group of its own, the program can be killed with all that it started, and Ctrl-C lets it finish.
  const child = execa(command, {
    shell: true,
    detached: !WINDOWS,
    cwd: folder,
    env: { ...WITHHELD, ...variables },
    input,
    timeout: timeout * 1000,
    cancelSignal: signal,
    killSignal: 'SIGKILL',
    maxBuffer: { stdout: LIMITS.replyBytes, stderr: MOST_ERROR_BYTES },
    stripFinalNewline: false,
    reject: false,
  });
  // execa kills the shell alone, and whatever that left in the background would keep its output open.
  const killGroup = () => kill(child.pid);
  child.on('exit', killGroup);
  child.stdout?.on('close', () => child.stdout.readableEnded || killGroup());
  const forget = onExit(killGroup);
  const result = await child.finally(forget);
  if (!result.failed) return { output: result.stdout };
  return { output: result.isMaxBuffer ? '' : (result.stdout ?? ''), failure: failureOf(result, options) };
}

function failureOf(result: Result, { timeout, secrets }: CommandOptions): CallError {
  const { stderr, exitCode, signal, timedOut, isMaxBuffer, code } = result;
  if (timedOut) return new CallError(`the program was killed after ${timeout} s. To wait longer, raise --timeout.`);
  if (isMaxBuffer) return new CallError(REPLY_TOO_LONG);
  if (exitCode === undefined && !signal) return new CallError(`the program could not be started (${code}).`);
  const said = secrets.hide(String(stderr)).replace(/\s+/g, ' ').trim().slice(-300);
  const ending = signal ? `was ended by ${signal}` : `exited with code ${exitCode}`;
  const stopsModel = NO_PROGRAM.some((each) => each === exitCode);
  const advice = stopsModel ? ' Check the command.' : '';
  return new CallError(`the program ${ending}.${advice}${said && ` It said: ${said}`}`, { stopsModel });
}

/** The latest listener runs first. Each command has its own, so the count at which Node warns of a leak moves with them. */
export function onExit(listener: () => void): () => void {
  process.setMaxListeners(process.getMaxListeners() + 1).prependListener('exit', listener);
  return () => process.off('exit', listener).setMaxListeners(process.getMaxListeners() - 1);
}

function kill(pid: number | undefined): void {
  try {
    if (pid !== undefined) process.kill(WINDOWS ? pid : -pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
