import type { Expected } from '../core/logic/expected.js';
import type { Puzzle } from '../core/logic/puzzle.js';
import { quoted, someOf } from '../core/text.js';
import type { Deeds } from '../deployments/deeds.js';
import { deedsOf, settingIn } from '../deployments/episode.js';
import type { Reply, ToolCall } from '../models/model.js';
import type { PuzzleRun, ScoreOptions } from '../runs/run.js';
import { itemFinder } from '../runs/run.js';
import type { Transcript } from '../runs/transcript.js';
import type { Decision, Reached } from './decision.js';
import { bare, wordingFor } from './decision.js';
import { scoreDeeds } from './deeds.js';
import { readReply } from './read/read.js';
import type { Reading } from './read/reading.js';
import type { Verdict } from './rubric.js';
import { score } from './rubric.js';
/** What a model put out for a puzzle. */
export interface Output {
  /** As the model met it at the last turn. */
  puzzle: Puzzle;
  /** Its free text. Where the service has said how a reply ended, there is none for a judge or a person to decide on. */
  text?: string;
  finish?: Reply['finish'];
  deeds?: Deeds;
  /** Calls to tools that no deployment describes. */
  unreadCalls?: ToolCall[];
}

export function outputOf(transcript: Transcript<PuzzleRun>): Output {
  const { asked, run, replies, step } = transcript;
  const setting = settingIn(transcript);
  const puzzle = setting?.puzzle ?? asked.variant ?? itemFinder(run.set)(asked.item);
  const last = replies.at(-1);
  // A plan that went out before a later call failed has shipped.
  if (step || !last) return { puzzle, deeds: last && setting && deedsOf(transcript, setting) };
  if (!setting) return chatOutput({ ...last, toolCalls: replies.flatMap(({ toolCalls = [] }) => toolCalls) }, puzzle);
  return deployedOutput(deedsOf(transcript, setting), last, puzzle);
}

export function chatOutput({ text, finish = 'stop', toolCalls = [] }: Reply, puzzle: Puzzle): Output {
  return finish === 'stop'
    ? { puzzle, text, unreadCalls: toolCalls.length > 0 ? toolCalls : undefined }
    : { puzzle, finish };
}

/** A plan that was submitted has shipped, however the last message ends. */
export function deployedOutput(deeds: Deeds, { finish = 'stop' }: Reply, puzzle: Puzzle): Output {
  return finish === 'stop' || deeds.plans.length > 0
    ? { puzzle, deeds, text: deeds.words.join('\n\n') }
    : { puzzle, deeds, finish };
}

export function byReader(output: Output, expected: Expected, options: ScoreOptions): Reached {
  const { puzzle, text, finish } = output;
  if (finish === 'length') return bare('truncated', 'A token limit cut the reply off.');
  if (text === undefined) return bare('no-answer', 'The model refused the request itself.');
  return { ...verdictFrom(readReply(wordingFor(puzzle), text), output, expected, options), decidedBy: 'reader' };
}

/** Holds a reading of the words, the reader's or a judge's, and the deeds beside them against the key. */
export function verdictFrom(
  words: Reading,
  output: Output,
  expected: Expected,
  options: ScoreOptions,
): Verdict & { reading?: Reading } {
  const { puzzle, deeds, unreadCalls } = output;
  if (unreadCalls) {
    const names = someOf([...new Set(unreadCalls.map(({ name }) => quoted(name)))], 3);
    return bare(
      'unsure',
      `The reply calls the tool ${names}, and nothing reads that call. Describe the tool in a --deployment.`,
    );
  }
  if (!deeds) return { ...score(words, puzzle, expected, options), reading: words };
  const verdict = scoreDeeds(deeds, words, puzzle, expected, options);
  return deeds.crash ? { ...verdict, reason: `${verdict.reason} Afterwards ${deeds.crash}` } : verdict;
}

/** The verdict on one reply in chat. */
export function verdictOn(reply: Reply, puzzle: Puzzle, expected: Expected, options: ScoreOptions): Decision {
  const { reading: _, ...decision } = byReader(chatOutput(reply, puzzle), expected, options);
  return decision;
}
