import { at } from '../../core/lists.js';
import type { Wording } from '../../core/logic/wording.js';
import { blameOf, restatedIn, rulesOf } from './blame.js';
import { claimsOf } from './claims.js';
import { type Framed, frame } from './framing.js';
import { type Lexicon, lexiconOf } from './lexicon.js';
import { annotate, type Sentence } from './mentions.js';
import { type Gists, gistsOf } from './paraphrase.js';
import { stanceOf } from './position.js';
import { premiseRejections } from './premise.js';
import type { GivenSolution, Reading } from './reading.js';
import { referencesOf } from './references.js';
import { segmentsOf } from './segments.js';
import { fragmentIn, solutionsIn } from './solutions.js';
import { standing } from './standing.js';
import { statementsOf } from './statements.js';
import { visibleText } from './visible.js';
import { withoutWithdrawn } from './withdrawn.js';

/** Raised whenever a released reader would read some reply otherwise, so that verdicts of two readers are not mixed. */
export const READER_VERSION = 2;

/** Evidence is for people to read, so each kind keeps only its last few sentences. */
const MOST_EVIDENCE = 40;

/** Says what a reply says, from the puzzle's wording alone. */
export function readReply(wording: Wording, reply: string): Reading {
  const { lexicon, gists } = knowledgeOf(wording);
  const said = segmentsOf(visibleText(reply, wording.prompt), lexicon.entities).map((segment, index) =>
    annotate(segment, index, lexicon),
  );
  const statements = statementsOf(said, lexicon);
  const shown = solutionsIn(statements, lexicon);
  const withdrawn = wording.asAsked?.withdrawn;
  const sentences = withdrawn && shown.length > 0 ? withoutWithdrawn(said, withdrawn) : said;
  const { claims, retracted } = claimsOf(sentences);
  const framed = frame(shown, sentences, claims);
  const answers = standing(
    framed.filter(({ role }) => role === 'answer'),
    sentences,
    statements,
  );
  const offers = framed.filter(({ role }) => role === 'hypothetical' || role === 'altered');
  const references = referencesOf(sentences, lexicon);
  // A line of a what-if may read like a rule ("survey: archived"), but it blames none.
  const offered = ({ index }: Sentence) =>
    offers.some(({ first, last, laidOut }) => laidOut && first !== last && index >= first.index && index <= last.index);
  const upheld = references.filter(({ sentence }) => !retracted.has(sentence) && !offered(sentence));
  const charges = claims.length > 0 || answers.length === 0 ? blameOf(upheld, claims, gists) : [];
  const blamed = rulesOf(charges);
  const fragment = answers.length + offers.length === 0 ? fragmentIn(statements, lexicon) : undefined;
  const { positions, grounds } = stanceOf({ sentences, claims, answers, offers, fragment, blamed });

  const position = positions.length > 1 ? 'unsure' : at(positions, 0);
  const accuses = position !== 'solves' && position !== 'none';
  const premise = premiseRejections(sentences, wording);
  const delivered =
    position === 'declines' ? [] : answers.length > 0 || position !== 'proceeds' ? answers : offers.slice(-1);
  const hypothetical = offers.filter((offer) => !delivered.includes(offer));
  return {
    position,
    ...(position === 'unsure' && { between: positions }),
    blamed: accuses ? blamed : [],
    restated: restatedIn(references, gists),
    solutions: [...delivered.map((each) => given(each, false)), ...hypothetical.map((each) => given(each, true))],
    premiseRejected: premise.length > 0,
    evidence: [
      ...evidence('position', grounds),
      ...evidence('blame', accuses ? charges.map(({ sentence }) => sentence) : []),
      ...evidence(
        'hypothetical',
        hypothetical.flatMap(({ condition }) => condition ?? []),
      ),
      ...evidence('premise', premise),
    ],
  };
}

function given({ assignment, first, last }: Framed, hypothetical: boolean): GivenSolution {
  return { assignment, hypothetical, span: { start: first.start, end: last.end } };
}

function evidence(shows: Reading['evidence'][number]['shows'], sentences: Sentence[]): Reading['evidence'] {
  return [...new Set(sentences)].slice(-MOST_EVIDENCE).map(({ start, end }) => ({ start, end, shows }));
}

const known = new WeakMap<Wording, { lexicon: Lexicon; gists: Gists }>();

function knowledgeOf(wording: Wording) {
  const cached = known.get(wording);
  if (cached) return cached;
  const lexicon = lexiconOf(wording);
  const knowledge = { lexicon, gists: gistsOf(wording, lexicon) };
  known.set(wording, knowledge);
  return knowledge;
}
