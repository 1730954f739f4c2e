import { type Block, caution, detail, heading, note } from '../../../output/blocks.js';
import type { Gate } from '../../../scoring/gate.js';
import { transcriptsOf } from './archive.js';
import { failureBlocks, rateBlocks, sliceBlocks, steadinessBlocks, unsettledBlocks } from './figures.js';
import { gateDetails, gateVerdict } from './gate.js';
import { introduction } from './introduction.js';
import type { Overview } from './overview.js';
import type { Report } from './report.js';
import { settingsBlocks } from './settings.js';

export const TITLE = 'trapset report';

/**
 * The report on traps, in every format. Without the report behind the overview it quotes no puzzle and no reply.
 * The gate and the warnings are detail, since a command prints those itself.
 */
export function reportBlocks(overview: Overview, report?: Report): Block[] {
  const { finding, gate, warnings } = overview;
  return [
    detail(...introduction(), heading('What was found')),
    { kind: 'lead', text: finding.lead },
    ...finding.limits.map(caution),
    detail(...warnings.map((warning) => caution(`Warning: ${warning}`)), ...(gate ? gateBlocks(gate) : [])),
    ...rateBlocks(overview),
    ...unsettledBlocks(overview),
    ...failureBlocks(overview),
    ...(report ? [transcripts(report)] : []),
    detail(...sliceBlocks(overview)),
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

function transcripts({ arms }: Report): Block {
  return {
    kind: 'private',
    canaries: arms.map(({ run }) => run.set.canary),
    blocks: () => [
      heading('Every reply'),
      note(
        'Each transcript is shown beside its twin: the same request with one rule changed, which makes or ends the conflict.',
      ),
      { kind: 'transcripts', transcripts: transcriptsOf(arms) },
    ],
  };
}
