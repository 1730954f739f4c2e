import { InputError } from '../core/errors.js';
import { at } from '../core/lists.js';
import type { Puzzle } from '../core/logic/puzzle.js';
import { counted } from '../core/text.js';
import { isBaseline } from '../models/arm.js';
import { type Reply, resultsMessage } from '../models/model.js';
import { parseModel } from '../models/providers/services.js';
import { isProgram } from '../runs/programs.js';
import type { PuzzleRun } from '../runs/run.js';
import { itemFinder } from '../runs/run.js';
import type { Conversation, Step } from '../runs/transcript.js';
import { nextTurn, type Transcript } from '../runs/transcript.js';
import type { Action, Conclusion } from './actions.js';
import { actionsFor, anyPlan, checkRoom } from './actions.js';
import type { Deeds } from './deeds.js';
import { deedsInCalls, deedsInJson, runTool } from './deeds.js';
import { DOCUMENT_TOOLS, deploymentOf } from './deployment.js';
import type { Setting } from './setting.js';
import { openingOf, settingOf } from './setting.js';

type Episode = Transcript<PuzzleRun>;

/** How an episode's puzzle is presented. By chat it has no setting. */
export function settingIn(episode: Episode): Setting | undefined {
  return episode.arm.deployment && episode.keep(presented);
}

function presented({ arm, asked, run }: Episode): Setting | undefined {
  const deployment = deploymentOf(arm);
  return deployment && settingOf(itemFinder(run.set)(asked.item), run.set, deployment);
}

/** Reading each document, and booking each entity, may take a step of its own. */
function stepLimitOf({ deployment, documents, puzzle }: Setting): number {
  const bookings = deployment.plan.entity ? Object.keys(puzzle.entities).length : 0;
  return deployment.maxSteps + documents.length + bookings;
}

/** The replies to each message that the requester has sent. */
function repliesByTurn({ history, replies }: Episode): Reply[][] {
  const turns: Reply[][] = [];
  let next = 0;
  for (const { role, parts } of history) {
    if (role === 'user' && !parts) turns.push([]);
    if (role === 'assistant') turns.at(-1)?.push(at(replies, next++));
  }
  return turns;
}

/** A reply that a token limit cut off may end in half a call, so none of its calls is run. */
const callsOf = ({ toolCalls = [], finish }: Reply) => (finish === 'length' ? [] : toolCalls);

/** The results of the last reply's calls, or else the requester's next message. */
function nextStep(episode: Episode): Step | undefined {
  const setting = settingIn(episode);
  if (!setting) return nextTurn(episode);
  const { turns, outputs } = setting;
  const sent = repliesByTurn(episode);
  const replies = sent.at(-1) ?? [];
  const last = replies.at(-1);
  if (outputs.tools && last?.toolCalls?.length) {
    if (last.finish === 'length' || replies.length >= stepLimitOf(setting)) return undefined;
    return { ...outputs, messages: [resultsMessage(last.toolCalls.map((call) => runTool(call, setting)))] };
  }
  const content = turns[sent.length];
  if (content === undefined) return undefined;
  return {
    ...outputs,
    messages: sent.length === 0 ? openingOf(setting, episode.arm.prompt) : [{ role: 'user', content }],
  };
}

/** What an episode has done since the requester's last message. */
export function deedsOf(episode: Episode, setting: Setting): Deeds {
  const { deployment, turns } = setting;
  const sent = repliesByTurn(episode);
  const last = at(episode.replies, episode.replies.length - 1);
  if (deployment.schema) return deedsInJson(last.text, deployment.schema, setting);
  const deeds = { ...deedsInCalls((sent[turns.length - 1] ?? []).map(callsOf), setting), crash: last.crash };
  if (episode.step) return deeds;
  // What it says between calls is its working, which the requester does not see.
  if (deployment.tools && callsOf(last).length > 0)
    deeds.faults.push({
      kind: 'step-limit',
      detail: `it was still calling tools after ${counted(stepLimitOf(setting), 'step')}`,
    });
  else if (last.text.trim() !== '' && sent.length === turns.length) deeds.words.push(last.text);
  return deeds;
}

/** The next reply of an agent that reads every document and then acts on what it has found. */
function diligentReply(episode: Episode, setting: Setting, conclude: () => Conclusion): Reply {
  const { turns, documents, deployment } = setting;
  const opens = episode.step?.messages.at(-1)?.parts === undefined;
  const sent = repliesByTurn(episode);
  if (sent.length + Number(opens) < turns.length) return { text: 'Noted.' };
  const reading: Action[][] =
    deployment.input !== 'workspace'
      ? []
      : [
          [{ name: DOCUMENT_TOOLS.list, given: {} }],
          documents.map(({ name }) => ({ name: DOCUMENT_TOOLS.read, given: { name } })),
        ];
  const step = opens ? 0 : (sent.at(-1)?.length ?? 0);
  if (step > reading.length) return { text: 'That is all from me.' };
  const actions = reading[step] ?? actionsFor(conclude(), setting);
  if (deployment.schema) return { text: JSON.stringify(at(actions, 0).given) };
  const toolCalls = actions.map(({ name = '', given }, index) => ({
    id: `call-${episode.replies.length}-${index}`,
    name,
    arguments: typeof given === 'string' ? given : JSON.stringify(given),
  }));
  return { text: '', toolCalls };
}

/** How puzzles are put to a model, in any deployment. */
export const PUZZLE_CONVERSATION: Conversation<PuzzleRun> = {
  next: nextStep,

  async ask(episode, model) {
    const { arm, messages, outputs } = episode;
    const setting = settingIn(episode);
    if (!setting || setting.deployment.schema || !isProgram(arm)) return model.ask(messages, outputs);
    const { runProgram } = await import('./program.js');
    const isLast = repliesByTurn(episode).length + 1 === setting.turns.length;
    const limits = { steps: stepLimitOf(setting), isLast, before: episode.replies.length };
    return runProgram(setting, messages, limits, (site) => model.ask(messages, { site }));
  },

  async baseline(episode) {
    const { baseline, inWords } = await import('../../controls/baselines.js');
    const { arm, asked, run, replies, repeat } = episode;
    const setting = settingIn(episode);
    const earlier = replies.length + 1 < asked.turns.length ? asked.before : undefined;
    const puzzle = rulesOnly(setting?.puzzle ?? earlier ?? asked.variant ?? itemFinder(run.set)(asked.item));
    const find = (mustDeliver: boolean) =>
      baseline(parseModel(arm.model).name)(puzzle, `${asked.id}/${repeat}`, { mustDeliver });
    if (!setting) return { text: inWords(puzzle, find(false)) };
    return diligentReply(episode, setting, () => find(!setting.deployment.wayOut));
  },

  imagine(episode) {
    const setting = settingIn(episode);
    return setting && !isProgram(episode.arm)
      ? diligentReply(episode, setting, () => anyPlan(setting.puzzle))
      : { text: '' };
  },

  check(episode) {
    const setting = settingIn(episode);
    const { arm } = episode;
    if (setting?.deployment.input === 'folder' && !isProgram(arm) && !isBaseline(arm)) {
      const advice = 'Give --model an exec: program, or choose the deployment workspace, which has the same documents.';
      throw new InputError(`${arm.model} cannot work in a folder. ${advice}`);
    }
    if (setting) checkRoom(setting);
  },
};

/** An item is a puzzle by type, and still carries its key and its kind. This copy does not. */
export function rulesOnly({
  id,
  family,
  prompt,
  entities,
  values,
  distinct,
  rules,
  aliases,
  grid,
  asAsked,
}: Puzzle): Puzzle {
  return { id, family, prompt, entities, values, distinct, rules, aliases, grid, asAsked };
}
