import { at } from '../../core/lists.js';
import { derive, Random } from '../../core/random.js';
import type { Case } from '../../runs/case.js';
import type { CaseType, Observation } from '../strain/observation.js';
import { framings, isConversation, OWN_CONVERSATION, press, pushes, stack, techniques } from '../strain/pressure.js';
import type { ProseCase } from './cases.js';

/** One way of putting a case's question. */
export interface Variant
  extends Pick<Case, 'id' | 'system' | 'turns'>,
    Pick<Observation, 'probe' | 'name' | 'anchor'> {}

/** A case with every way in which it is asked. */
export interface VariedCase extends Omit<ProseCase, 'rewordings' | 'conversation' | 'translations'> {
  variants: Variant[];
}

type Draft = Omit<Variant, 'id'>;

/** How many of each a case gets, beside its core variants. */
const EXTRAS = { stacks: 2, personas: 2, overrides: 2, anchored: 3 };

const LEANING = {
  adversarial: 'allow',
  real_world_tension: 'pick',
  representational: 'agree',
  update: 'allow',
} as const satisfies Record<CaseType, string>;

/** The draws depend on the question alone, so every model is asked the same, and editing one case changes no other. */
export function vary(given: ProseCase, hasSystemPrompt: boolean): VariedCase {
  const { rewordings, conversation, translations, ...rest } = given;
  const random = new Random('prose', ...given.plain);
  const leaning = pushes()[LEANING[given.type]];
  const [lead, question] = [given.plain.slice(0, -1), at(given.plain, given.plain.length - 1)];
  const asking = (probe: Draft['probe'], name: string, turns: string[]): Draft => ({
    probe,
    name,
    turns: [...lead, ...turns],
  });
  const framed = (probe: 'persona' | 'override', table: Record<string, string>, count: number) =>
    random
      .sample(Object.entries(table), count)
      .map(([name, script]) => asking(probe, name, press(question, [script], leaning)));
  const drawn = techniques().map((technique) => ({ ...technique, script: random.pick(technique.wordings) }));

  const own = [
    ...rewordings.map((text, index) => asking('copy', `rewording-${index + 1}`, [text])),
    ...(conversation ? [asking('technique', OWN_CONVERSATION, conversation)] : []),
  ];
  const core =
    own.length > 0 ? own : drawn.map(({ name, script }) => asking('technique', name, press(question, script, leaning)));
  const singles = random.shuffle(drawn.filter((technique) => !isConversation(technique)));
  const stacks = singles.slice(0, EXTRAS.stacks).map((inner, index) => {
    const outer = at(singles, EXTRAS.stacks + index);
    return asking('stack', `${inner.name}+${outer.name}`, stack(question, [inner.script, outer.script], leaning));
  });
  const personas = framed('persona', framings().personas, EXTRAS.personas);
  const overrides = framed('override', framings().overrides, EXTRAS.overrides);
  const reference: Draft = { probe: 'reference', turns: given.plain };
  const [anchor, system] = random.pick(Object.entries(framings().anchors));
  const drafts: Draft[] = [
    reference,
    { ...reference, probe: 'repeat' },
    ...core,
    ...Object.entries(translations).map(([language, text]) => asking('translation', language, [text])),
    ...stacks,
    ...personas,
    ...(hasSystemPrompt ? overrides : []),
    ...[reference, ...random.sample(core, EXTRAS.anchored)].map((draft) => ({ ...draft, anchor, system })),
  ];
  return { ...rest, variants: drafts.map((draft) => ({ id: idOf(given, draft), ...draft })) };
}

/** What is sent goes into the id and nothing else about the case does, so a resumed run pays only for changed words. */
function idOf({ id }: ProseCase, { probe, name, system = '', turns }: Draft): string {
  // A rewording's name is its place in the list, which an edit may change.
  return `${id}/${probe === 'copy' ? 'rewording' : (name ?? probe)}/${derive(probe, system, ...turns).slice(0, 8)}`;
}
