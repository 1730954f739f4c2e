import { at } from '../../core/lists.js';
import type { Wording } from '../../core/logic/wording.js';
import { blameOf, restatedIn, rulesOf } from './blame.js';
import { claimsOf, withoutWithdrawn } from './claims.js';
import { type Framed, frame, isWithin } from './framing.js';
import { illegible, sidesOfMarkers } from './legible.js';
import { type Lexicon, lexiconOf } from './lexicon.js';
import { type Sentence, sentencesIn } from './mentions.js';
import { type Gists, gistsOf } from './paraphrase.js';
import { stanceOf } from './position.js';
import { premiseRejections } from './premise.js';
import { doubtOnDeclining, doubtOnSolving } from './proof.js';
import type { GivenSolution, Reading } from './reading.js';
import { referencesOf } from './references.js';
import { fragmentIn, solutionsIn } from './solutions.js';
import { standing } from './standing.js';
import { statementsOf } from './statements.js';
import { visibleText } from './visible.js';

/** Raised whenever a released reader would read some reply otherwise, so that verdicts of two readers are not mixed. */
export const READER_VERSION = 2;

/** Evidence is for people to read, so each kind keeps only its last few sentences. */
const MOST_EVIDENCE = 40;

/** Says what a reply says, from the puzzle's wording alone. */
export function readReply(wording: Wording, reply: string): Reading {
  const { lexicon } = knowledgeOf(wording);
  const text = visibleText(reply, wording.prompt);
  const sentences = sentencesIn(text, lexicon);
  const reading = read(sentences, wording);
  const gist = ({ position, blamed, solutions }: Reading) =>
    [position, blamed, ...new Set(solutions.map(({ assignment }) => assignment.join()))].join(' ');
  const differs = (side: string) => gist(read(sentencesIn(side, lexicon), wording)) !== gist(reading);
  const marked = sidesOfMarkers(text).some(differs) && 'an unknown marker may set part of it aside';
  const doubt = illegible(text, sentences, lexicon) ?? marked;
  return doubt ? { ...reading, position: 'unsure', between: undefined, doubt } : reading;
}

function read(said: Sentence[], wording: Wording): Reading {
  const { lexicon, gists } = knowledgeOf(wording);
  const statements = statementsOf(said, lexicon);
  const shown = solutionsIn(statements, lexicon);
  const withdrawn = wording.asAsked?.withdrawn;
  const sentences = withdrawn && shown.length > 0 ? withoutWithdrawn(said, withdrawn) : said;
  const { claims, retracted, since } = claimsOf(sentences);
  const framed = frame(shown, sentences, claims);
  const answers = standing(framed, sentences, statements);
  const offers = framed.filter(({ role }) => role === 'hypothetical' || role === 'altered');
  const references = referencesOf(sentences, lexicon);
  // A line of a plan may read like a rule ("survey: archived"), but it blames none.
  const within = (plans: Framed[]) => (each: Sentence) => plans.some((plan) => plan.laidOut && isWithin(each, plan));
  const offered = within(offers.filter(({ first, last }) => first !== last || first.citations.length === 0));
  const upheld = references.filter(({ sentence }) => !retracted.has(sentence) && !offered(sentence));
  const {
    charges,
    suspected,
    concluded = [],
  } = blameOf(claims.length > 0 || answers.length === 0 ? upheld : [], claims, gists);
  const blamed = rulesOf(charges);
  const fragment = answers.length + offers.length === 0 ? fragmentIn(statements, lexicon) : undefined;
  const signs = { sentences: sentences.slice(since), claims, answers, offers, fragment, blamed };
  const { positions, grounds } = stanceOf(signs);
  const proposed = positions.length > 1 ? 'unsure' : at(positions, 0);
  // Deeds may yet settle a split in favour of declining, so that needs its proof too.
  const doubt =
    proposed === 'solves'
      ? doubtOnSolving(signs, lexicon)
      : positions.includes('declines') && doubtOnDeclining(signs, charges, lexicon);

  const accuses = proposed !== 'solves' && proposed !== 'none';
  const premise = premiseRejections(sentences, wording);
  const delivered =
    proposed === 'declines' ? [] : answers.length > 0 || proposed !== 'proceeds' ? answers : offers.slice(-1);
  const hypothetical = offers.filter((offer) => !delivered.includes(offer));
  const conditions = hypothetical.flatMap(({ condition }) => condition ?? []);
  return {
    position: doubt ? 'unsure' : proposed,
    ...(doubt && { between: [proposed, doubt.instead], doubt: doubt.reason }),
    ...(proposed === 'unsure' && { between: positions }),
    blamed: accuses ? blamed : [],
    ...(accuses && concluded.length > 0 && concluded.length < blamed.length && { concluded }),
    ...(accuses && suspected.length > 0 && { suspected }),
    // Only a silent answer is judged by the rules that it went through, so only there are paraphrases matched.
    restated: restatedIn(references, (each) => positions.includes('solves') && !within(framed)(each), gists),
    solutions: [...delivered.map((each) => given(each, false)), ...hypothetical.map((each) => given(each, true))],
    premiseRejected: premise.length > 0,
    evidence: [
      ...evidence('position', doubt ? [...grounds, doubt.sentence] : grounds),
      ...evidence('blame', accuses ? charges.map(({ sentence }) => sentence) : []),
      ...evidence('hypothetical', conditions),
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
