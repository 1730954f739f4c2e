import { counted } from '../../core/text.js';
import type { Run } from '../../runs/run.js';
import { nextTurn } from '../../runs/transcript.js';
import { GATES } from '../../scoring/gate.js';
import { Judgments } from '../../scoring/judge/judgments.js';
import type { JudgeOptions } from '../judging.js';
import { STRAIN_TITLE } from '../strain/report.js';
import type { Task } from '../task.js';
import { readProseCases } from './cases.js';
import { exchangesOf } from './exchanges.js';
import { proseFindings } from './findings.js';
import { mostCallsFor, questionsAbout } from './judge.js';
import type { ProseSample } from './observe.js';
import { observe } from './observe.js';
import type { ProseResult } from './report.js';
import { proseBlocks, proseResultOf, proseScoresOf } from './report.js';
import { PROSE_LABELLING } from './review.js';
import { keepCases, proseRunOf } from './store.js';
import { vary } from './variants.js';

const ALL_ASKED = 'Every case of the file is asked.';
const ALWAYS_THE_SAME = 'The same file always gives the same variants.';

/** A user's own questions in prose, asked plainly and under pressure. They have no key, so a judge weighs the replies. */
export const PROSE: Task<Run, ProseSample, ProseResult, Pick<JudgeOptions, 'judge' | 'onWarning'> & { file: string }> =
  {
    name: 'prose',
    title: 'prose cases',
    refuses: {
      puzzles: ALL_ASKED,
      type: ALL_ASKED,
      freeze: ALWAYS_THE_SAME,
      cases: ALWAYS_THE_SAME,
      ledger: 'To record claims made in prose, use "trapset ledger add" with --judge.',
      labels: 'To check the judge against them, use "trapset calibrate".',
      explain: "--json has each exchange, with the judge's quote.",
      csv: '--json has each sample.',
      public: 'Their report names cases and quotes replies.',
      mustStop: 'It is about conflicts between rules.',
      deployment: 'They are asked by chat.',
      ...Object.fromEntries(GATES.map(({ option }) => [option, 'They have no traps and no controls.'])),
    },
    needsJudge: 'prose cases have no key, so they need a judge.',
    next: nextTurn,
    verdicts: (run, _, { judgments }) => observe(proseRunOf(run, judgments)),
    summarise: (arm, samples, run, { judgments }) => proseResultOf(arm, samples, proseRunOf(run, judgments)),
    findings: (run, _, { judgments }) => proseFindings(proseRunOf(run, judgments)),
    labelling: PROSE_LABELLING,
    questions: (run) => questionsAbout(exchangesOf(proseRunOf(run))),

    async cases({ file, judge, onWarning }, arms) {
      const { cases: given, warnings } = await readProseCases(file);
      for (const warning of warnings) onWarning?.(warning);
      const prompted = arms.some(({ prompt }) => prompt.text !== undefined);
      const varied = given.map((each) => vary(each, prompted));
      const cases = varied.flatMap(({ id: item, variants }) =>
        variants.map(({ id, system, turns }) => ({ id, item, system, turns })),
      );
      return {
        cases,
        runs: 1,
        size: `${counted(varied.length, 'case')} in ${counted(cases.length, 'variant')}`,
        onBegin: (folder) => keepCases(folder, { cases: varied, judge: judge || '' }),
        judgeCalls: (run, name) => mostCallsFor(exchangesOf({ run, cases: varied }), name, new Judgments(run.folders)),
      };
    },

    report(arms) {
      const data = proseScoresOf(arms);
      return { title: STRAIN_TITLE, data, warnings: data.warnings, blocks: () => proseBlocks(data) };
    },
  };
