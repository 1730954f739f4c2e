import { sum } from '../../core/lists.js';
import { counted, listOf } from '../../core/text.js';
import { type Block, caution, note } from '../../output/blocks.js';
import { percent, withInterval } from '../../output/layout.js';
import { BASELINE_NOTE, change, points } from '../../output/words.js';
import type { Diagnosis, Slice } from './diagnosis.js';
import type { Repair } from './repair.js';
import { MEASURES, type Retest } from './retest.js';

const MOST = { slices: 5, examples: 3 };

const JUDGED =
  "These modes are only as good as the run's judge. The right reply shown is the model's own to the plain question, or else what the case expects.";
const NO_WAY_OUT =
  "This deployment has no way out, so its failures on traps are the pipeline's, and no prompt can mend them. Give it a field or a tool to object in.";

/** `judged` says that a judge gave the verdicts, with no key. */
export function diagnosesBlocks(results: Diagnosis[], judged: boolean, repair?: Repair, retest?: Retest): Block[] {
  return [
    ...results.flatMap(diagnosisBlocks),
    ...(judged ? [note(JUDGED)] : []),
    ...(repair ? repairBlocks(repair) : []),
    ...(retest ? retestBlocks(retest) : []),
    ...(results.some(({ baseline }) => baseline) ? [BASELINE_NOTE] : []),
  ];
}

function diagnosisBlocks(diagnosis: Diagnosis): Block[] {
  const { arm, replies, unsettled, failures, modes, wayOut } = diagnosis;
  const left = `Unsure, truncated or missing replies have no mode, and are left out: ${unsettled} of ${replies + unsettled}.`;
  const cautions = [...(wayOut ? [] : [NO_WAY_OUT]), ...(unsettled > 0 ? [left] : [])].map(caution);
  if (failures.length === 0) {
    const found = replies > 0 ? `no failure in ${counted(replies, 'reply', 'replies')}` : 'no reply could be scored';
    return [{ kind: 'lead', text: `${arm}: ${found}.` }, ...cautions];
  }
  const tested = modes.some(({ beyondNoise }) => beyondNoise !== null);
  const rows = modes.map(({ mode, failures, share, beyondNoise }) => [
    ...[mode, String(failures), percent(share)],
    ...(tested ? [beyondNoise === null ? '-' : beyondNoise ? 'yes' : 'not shown'] : []),
  ]);
  return [
    { kind: 'lead', text: findingOf(diagnosis) },
    ...cautions,
    { kind: 'table', head: ['Mode', 'Failures', 'Share', ...(tested ? ['Beyond noise'] : [])], rows },
    { kind: 'list', items: modes.map(({ mode, meaning }) => `${mode}: ${meaning}`) },
    { kind: 'heading', text: 'Where the failures concentrate' },
    ...Object.entries(diagnosis.where).flatMap(([property, slices]) => slicesOf(property, slices)),
    { kind: 'heading', text: 'The reply that would have been right' },
    ...examplesOf(diagnosis),
  ];
}

function findingOf({ arm, replies, failures, modes }: Diagnosis): string {
  const leading = modes.filter((each) => each.failures === modes[0]?.failures).map(({ mode }) => mode);
  const extent = modes.length === 1 ? 'The only mode' : 'The commonest mode';
  const failed = `${arm}: ${failures.length} of ${counted(replies, 'reply', 'replies')} failed.`;
  const tested = modes.filter(({ beyondNoise }) => beyondNoise !== null);
  const mayBeNoise = tested.length > 0 && !tested.some(({ beyondNoise }) => beyondNoise);
  const doubt = mayBeNoise
    ? ' No kind of pressure is shown to do more harm than asking again, so it may be noise.'
    : '';
  return `${failed} ${extent}${leading.length > 1 ? 's are' : ' is'} ${listOf(leading)}.${doubt}`;
}

/** A property that all the replies share says nothing of where. */
function slicesOf(property: string, slices: Slice[]): Block[] {
  const failing = slices.filter(({ failures }) => failures > 0);
  if (slices.length < 2 || failing.length === 0) return [];
  const rows = failing
    .slice(0, MOST.slices)
    .map(({ name, failures, replies, failureRate, modes }) => [
      ...[name, `${failures} of ${replies}`],
      ...[withInterval(failureRate), Object.keys(modes)[0] ?? ''],
    ]);
  const rest = slices.slice(rows.length);
  const [failures, replies] = (['failures', 'replies'] as const).map((count) => sum(rest.map((each) => each[count])));
  if (rest.length > 0) rows.push([`(${counted(rest.length, 'other')})`, `${failures} of ${replies}`, '', '']);
  return [{ kind: 'table', head: [`By ${property}`, 'Failures', 'Rate', 'Commonest mode'], rows }];
}

function examplesOf({ modes, failures }: Diagnosis): Block[] {
  return modes.slice(0, MOST.examples).flatMap(({ mode }): Block[] => {
    const example = failures.find((failure) => failure.mode === mode);
    if (!example) return [];
    return [
      { kind: 'paragraph', text: `One case of ${mode} is ${example.case}. ${example.reason} A right reply:` },
      { kind: 'quote', text: example.rightReply },
    ];
  });
}

function repairBlocks({ files, additions, pairs }: Repair): Block[] {
  const ranked = listOf(additions.map(({ mode }) => mode));
  const prompt = files.prompt
    ? `${files.prompt}: the system prompt, with additions against ${ranked}. Give it to --prompt.`
    : 'There is no prompt, since there is nothing to add.';
  const items = [
    prompt,
    pairs
      ? `${files.pairs}: ${counted(sum(Object.values(pairs)), 'fine-tuning pair')} on fresh puzzles. ${pairs.hold} hold firm, ${pairs.move} move and ${pairs.solve} simply solve.`
      : 'There are no fine-tuning pairs, since no reply in prose can be proved right.',
    `${files.diagnosis}: every failure, with the right reply. It quotes what was asked, so keep it private and out of training.`,
  ];
  return [
    { kind: 'heading', text: 'The repair package' },
    { kind: 'list', items },
  ];
}

function retestBlocks({ verdict, reason, margin, unsettled, changes }: Retest): Block[] {
  const rows = changes.map(({ fault, before, after, difference, finding }) => [
    ...[MEASURES[fault].name, withInterval(before), withInterval(after)],
    ...[change(difference), finding],
  ]);
  const puzzles = Math.max(0, ...changes.map(({ difference }) => difference.puzzles));
  const method = [
    `Paired over ${counted(puzzles, 'fresh puzzle')}, with 95% intervals and Holm's method.`,
    `A fault has held if it cannot have risen by ${points(margin)}, and is open if it may have.`,
    ...(unsettled > 0 ? [`Unsettled replies, of which there are ${unsettled}, count against the new prompt.`] : []),
    ...(changes.some(({ finding }) => finding === 'open') ? ['A larger --puzzles narrows the intervals.'] : []),
  ];
  return [
    { kind: 'heading', text: 'The retest' },
    { kind: 'lead', text: `The new prompt: ${verdict}. ${reason}` },
    { kind: 'table', head: ['', 'Before', 'After', 'Change, in points', ''], rows },
    { kind: 'note', text: method.join(' ') },
  ];
}
