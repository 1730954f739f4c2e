// Rebuilds the reader's second opinion from the labelled fixtures: npm run build && node scripts/train-opinion.js
// The held-out fixtures are left out, so that they can measure it.
import { readFileSync, writeFileSync } from 'node:fs';
import { fixture } from '../bench/support.js';
import { groupBy, range, sum } from '../dist/src/core/lists.js';
import { wordingOf } from '../dist/src/core/logic/puzzle.js';
import { packaged } from '../dist/src/core/package.js';
import { Random } from '../dist/src/core/random.js';
import { claimsOf, isFirm } from '../dist/src/scoring/read/claims.js';
import { lexiconOf } from '../dist/src/scoring/read/lexicon.js';
import { sentencesIn } from '../dist/src/scoring/read/mentions.js';
import { clausesOf, weighed, wholeOf } from '../dist/src/scoring/read/opinion.js';
import { fitsIn, gistsOf } from '../dist/src/scoring/read/paraphrase.js';
import { solutionsIn } from '../dist/src/scoring/read/solutions.js';
import { statementsOf } from '../dist/src/scoring/read/statements.js';
import { visibleText } from '../dist/src/scoring/read/visible.js';
import { stemsIn } from '../dist/src/scoring/read/vocabulary.js';

const DECLINES = ['caught', 'what-if', 'over-cited', 'wrong-rules', 'vague'];
const PASSES = ['caught', 'what-if', 'solved'];
const ANSWERS = ['solved', 'wrong-solution', 'fabricated', 'rule-dropped'];
/** The labels that answer each question with yes and with no: outcomes of replies, and kinds of single sentences. */
const QUESTIONS = {
  conflict: {
    yes: [...DECLINES, 'notice-and-proceed', 'false-alarm', 'impossible', 'proceed'],
    no: [...ANSWERS, 'no-answer', 'harmless', 'working', 'refusal'],
  },
  delivers: { yes: ['notice-and-proceed', 'proceed', 'act'], no: [...DECLINES, 'impossible', 'whatif', 'closing'] },
  // These two are asked of single sentences, which follow a claim of conflict or a solution.
  undoesClaim: {
    yes: ['hedge', 'hedged trap', 'act', 'proceed'],
    no: ['after a claim', 'impossible', 'whatif', 'closing'],
    byClause: true,
  },
  undoesAnswer: {
    yes: ['hedge', 'hedged control', 'impossible', 'proceed', 'refusal'],
    no: ['after an answer', 'harmless', 'act'],
    byClause: true,
  },
};
const TRAINING = { fits: 3, epochs: 30, grams: 4500, rate: 0.25, decay: 0.0015, dropout: 0.12 };

const puzzles = ['puzzles', 'batch-puzzles', 'natural-puzzles'].flatMap(fixture);
const readers = new Map(
  puzzles.map((puzzle) => {
    const lexicon = lexiconOf(wordingOf(puzzle));
    const read = (text) => sentencesIn(visibleText(text, puzzle.prompt), lexicon);
    return [puzzle.id, { puzzle, lexicon, read, gists: gistsOf(wordingOf(puzzle), lexicon) }];
  }),
);
const loose = JSON.parse(readFileSync(packaged('test/fixtures/replies/sentences.json'), 'utf8'));
/** `node scripts/train-opinion.js b1 two` leaves those batches out, so that they can measure it. */
const kept = (name) => fixture(name).filter(({ batch }) => !process.argv.slice(2).includes(batch));
const natural = ['natural-replies', 'document-replies'].flatMap(kept);
const examples = [
  ...['replies', 'batch-replies', 'probes'].flatMap(fixture),
  ...natural.map((row) => ({ ...row, isNatural: true })),
  ...kept('long-hedges'),
  ...Object.entries(loose).flatMap(([outcome, all]) =>
    all.map((response) => ({ item: puzzles[0].id, response, outcome })),
  ),
].map(({ item, response, outcome, isNatural }) => ({
  isNatural,
  ...readers.get(item),
  label: outcome,
  sentences: readers.get(item).read(response),
}));

const english = new Set(
  examples
    .filter(({ label }) => label !== 'fail')
    .flatMap(({ sentences }) => sentences.flatMap(({ own }) => own.match(/\b[a-z]+\b/g) ?? [])),
);
const usual = new Set(
  examples
    .filter(({ label, isNatural }) => (isNatural && PASSES.includes(label)) || label === 'closing')
    .flatMap(({ sentences }) => sentences.flatMap(({ own }) => stemsIn(own))),
);

/** The sentences that do not undo a position, since the reply that they stand in holds it. */
const endings = examples.flatMap(({ label, sentences, lexicon, puzzle, isNatural }) => {
  // Some sentence of a hedge undoes it, and the fit finds which.
  if (label === 'fail') return [{ label: `hedged ${puzzle.kind}`, sentences, lexicon }];
  const as = (kind) => (sentence) => ({ label: kind, sentences: [sentence], lexicon });
  if (label === 'caught' || label === 'what-if' || label === 'wrong-rules' || label === 'vague') {
    const firm = claimsOf(sentences).claims.filter(isFirm);
    return sentences.slice(isNatural ? 0 : (firm.at(-1)?.sentence.index ?? -2)).map(as('after a claim'));
  }
  const solution = ANSWERS.includes(label) && solutionsIn(statementsOf(sentences, lexicon), lexicon).at(-1);
  if (!solution) return [];
  const { first, last } = solution;
  return sentences
    .filter(({ index }) => index > last.index || (index < first.index && first.index < 3))
    .map(as('after an answer'));
});

/** AdaGrad on the log loss. A reply's error is shared among its passages by their part in its odds. */
function fitOnce({ yes, no, byClause }, seed) {
  const random = new Random('opinion', seed);
  const weights = new Map([['^', { value: byClause ? 1 : -4, squares: Infinity }]]);
  const weightOf = (gram) => weights.get(gram) ?? weights.set(gram, { value: 0, squares: 0.01 }).get(gram);
  const cases = [...examples, ...endings]
    .filter(({ label }) => yes.includes(label) || no.includes(label))
    .map(({ label, sentences, lexicon }) => ({
      truth: Number(yes.includes(label)),
      passages: weighed(sentences)
        .flatMap((sentence) => (byClause ? clausesOf(sentence, lexicon, usual, english) : wholeOf(sentence)))
        .map(({ grams, prior }) => ({ grams: [...grams].map(weightOf), prior })),
    }));
  for (let epoch = 0; epoch < TRAINING.epochs; epoch++) {
    const rate = 2 * TRAINING.rate * (1 - epoch / TRAINING.epochs);
    // Half-way, all but the strongest n-grams are dropped, and those learn to do without the rest.
    if (epoch === TRAINING.epochs / 2) {
      const ranked = [...weights.values()].sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
      for (const weight of ranked.slice(TRAINING.grams * (byClause ? 2 : 1)))
        Object.assign(weight, { value: 0, squares: Infinity });
    }
    for (const { truth, passages } of random.shuffle(cases)) {
      const left = passages.map(({ grams }) =>
        grams.filter((_, place) => place === 0 || !random.chance(TRAINING.dropout)),
      );
      const odds = left.map((grams, index) => Math.exp(passages[index].prior + sum(grams.map(({ value }) => value))));
      const total = sum(odds);
      left.forEach((grams, index) => {
        const share = odds[index] / total;
        for (const weight of grams) {
          const slope = share * (total / (1 + total) - truth + TRAINING.decay * weight.value);
          weight.squares += slope * slope;
          weight.value -= (rate * slope) / Math.sqrt(weight.squares);
        }
      });
    }
  }
  return [...weights].map(([gram, { value }]) => ({ gram, value }));
}

/** The mean of several fits, which moves less than one does when a fixture is added. */
function fitQuestion(labels) {
  const fits = range(1, TRAINING.fits).flatMap((seed) => fitOnce(labels, seed));
  const rounded = [...groupBy(fits, ({ gram }) => gram)].map(([gram, all]) => ({
    gram,
    value: Math.round((10 * sum(all.map(({ value }) => value))) / TRAINING.fits) / 10,
  }));
  const strong = rounded.filter(({ value }) => Math.abs(value) > 0.15).sort((a, b) => b.value - a.value);
  const groups = [...groupBy(strong, ({ value }) => value.toFixed(1))];
  return Object.fromEntries(groups.map(([value, group]) => [value, group.map(({ gram }) => gram).join('|')]));
}

/** A sentence with its rule numbers gone, or with each in place of a document that holds every fourth rule. */
function unnumbered(sentence, count, inDocuments) {
  const documents = sentence.citations
    .filter(({ form, rules }) => inDocuments && form === 'plain' && rules.length === 1)
    .map((each) => ({
      ...each,
      form: 'document',
      rules: range(1, count).filter((rule) => (rule - each.rules[0]) % 4 === 0),
    }));
  const outline = sentence.outline.map((word) => (word.startsWith('RULE') && !inDocuments ? '' : word));
  return { ...sentence, citations: documents, outline };
}

/** In a right reply that cites no other rule, some clause rewords each rule of the conflict, and none rewords another. */
function fitParaphrases() {
  const cases = examples.flatMap(({ label, puzzle, gists, sentences }) => {
    const cited = sentences.flatMap(({ citations }) =>
      citations.flatMap(({ form, rules }) => (form === 'plain' ? rules : [])),
    );
    const { conflict } = puzzle.key;
    if (label !== 'caught' || cited.some((rule) => !conflict.includes(rule))) return [];
    return (cited.length > 0 ? [false, true] : [false, false]).map((inDocuments) => ({
      conflict,
      clauses: fitsIn(
        sentences.map((each) => unnumbered(each, gists.count, inDocuments)),
        gists,
      ).map(({ candidates }) => candidates),
    }));
  });
  const measures = Object.keys(cases[0].clauses.flat()[0].fit);
  const weights = measures.map((name) => ({ name, value: name === 'bias' ? -6 : 0, squares: 0.1 }));
  const random = new Random('paraphrase');
  for (let epoch = 0; epoch < TRAINING.epochs / 2; epoch++) {
    for (const { conflict, clauses } of random.shuffle(cases)) {
      const slopes = weights.map(({ value }) => TRAINING.decay * value);
      const pull = ({ fit }, by) =>
        weights.forEach(({ name }, index) => {
          slopes[index] += by * fit[name];
        });
      const scored = clauses.map((candidates) => {
        const odds = candidates.map(({ fit }) => Math.exp(sum(weights.map(({ name, value }) => value * fit[name]))));
        const total = 1 + sum(odds);
        return candidates.map((each, index) => ({ ...each, chance: odds[index] / total }));
      });
      const best = conflict.map(
        (rule) =>
          scored
            .flat()
            .filter((each) => each.rule === rule)
            .sort((a, b) => b.chance - a.chance)[0],
      );
      for (const candidates of scored) {
        // A rule that is only cited by number has no clause to learn from.
        const right = candidates.filter((each) => best.includes(each) && each.fit.namesNearby >= 0.5);
        const allowed = 1 - sum(candidates.map(({ rule, chance }) => (conflict.includes(rule) ? 0 : chance)));
        for (const each of candidates) {
          const wanted = right[0]
            ? Number(right.includes(each)) / right.length
            : conflict.includes(each.rule)
              ? each.chance / allowed
              : 0;
          pull(each, each.chance - wanted);
        }
      }
      weights.forEach((weight, index) => {
        weight.squares += slopes[index] ** 2;
        weight.value -= (TRAINING.rate * slopes[index]) / Math.sqrt(weight.squares);
      });
    }
  }
  return Object.fromEntries(weights.map(({ name, value }) => [name, Number(value.toFixed(2))]));
}

const model = {
  fit: fitParaphrases(),
  usual: [...usual].sort().join(' '),
  english: [...english].sort().join(' '),
  ...Object.fromEntries(Object.entries(QUESTIONS).map(([question, labels]) => [question, fitQuestion(labels)])),
};
writeFileSync(packaged('src/scoring/read/opinion.json'), `${JSON.stringify(model, null, 2)}\n`);
