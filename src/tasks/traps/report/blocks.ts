import { type Block, caution, detail, heading, note, paragraph } from '../../../output/blocks.js';
import type { Gate } from '../../../scoring/gate.js';
import type { Advice } from './advice.js';
import { archiveOf } from './archive.js';
import { failureBlocks } from './failures.js';
import { rateBlocks, steadinessBlocks, unsettledBlocks } from './figures.js';
import { gateDetails, gateVerdict } from './gate.js';
import { INVENTED_EXAMPLE, realExample, WHAT_IT_IS } from './introduction.js';
import type { Overview } from './overview.js';
import type { TrapReport } from './report.js';
import { settingsBlocks } from './settings.js';
import { sliceBlocks } from './slices.js';

export const TITLE = 'trapset report';

const CLEARLY = note(
  '"Clearly" means that chance is an unlikely cause of a difference, even allowing for how many were tested.',
);

/**
 * The report on traps, in every format. Without the report behind the overview it quotes no puzzle and no reply.
 * The gate and the warnings are detail, since a command prints those itself.
 */
export function reportBlocks(overview: Overview, report?: TrapReport): Block[] {
  const { finding, advice, gate, warnings } = overview;
  const [notice, ...pipelines] = finding.pipelines;
  const privately = (blocks: (whole: TrapReport) => Block[], otherwise: Block[] = []): Block[] => {
    if (!report) return otherwise;
    const canaries = report.arms.map(({ run }) => run.set.canary);
    return [{ kind: 'private', canaries, blocks: () => blocks(report), otherwise }];
  };
  return [
    detail(WHAT_IT_IS),
    ...(notice ? [caution(notice)] : []),
    detail(...privately(({ arms }) => realExample(arms), INVENTED_EXAMPLE), heading('What was found')),
    ...[...pipelines, finding.lead].map((text): Block => ({ kind: 'lead', text })),
    ...(finding.lead.includes(' clearly ') ? [detail(CLEARLY)] : []),
    ...finding.limits.map(caution),
    detail(...warnings.map((warning) => caution(`Warning: ${warning}`)), ...(gate ? gateBlocks(gate) : [])),
    ...adviceBlocks(advice),
    ...rateBlocks(overview),
    ...unsettledBlocks(overview),
    ...failureBlocks(overview),
    ...privately(transcriptBlocks),
    detail(...sliceBlocks(overview.slices)),
    ...steadinessBlocks(overview),
    ...settingsBlocks(overview),
  ];
}

function gateBlocks(gate: Gate): Block[] {
  return [
    { kind: gate.holds ? 'paragraph' : 'caution', text: gateVerdict(gate) },
    { kind: 'list', items: gateDetails(gate) },
  ];
}

function adviceBlocks({ steps, unsure }: Advice): Block[] {
  const commands = unsure?.commands.map((text): Block => ({ kind: 'command', text })) ?? [];
  return [
    ...(unsure || steps.length > 0 ? [detail(heading('What to do next'))] : []),
    ...(unsure ? [paragraph(unsure.text), ...commands] : []),
    detail({ kind: 'list', items: steps }),
  ];
}

function transcriptBlocks({ arms }: TrapReport): Block[] {
  return [heading('Every reply'), { kind: 'transcripts', transcripts: archiveOf(arms) }];
}
