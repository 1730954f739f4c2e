/**
 * The phrases that the reader knows, as regular expressions over a sentence's outline: lower-case words and signs with
 * one space between them, contractions spelt out, and ENTITY, VALUE, RULE or RULES in place of names.
 *
 * `~` skips up to three words and `~~` up to nine. `<name>` stands for one of the TERMS. `^` and `$` are the ends of the
 * sentence. Nothing repeats without a bound, so matching takes time in proportion to length.
 */

const TERMS: Record<string, string> = {
  rules:
    'RULES?|rules?|clues?|constraints?|requirements?|conditions?|polic(?:y|ies)|clauses?|sections?|provisions?|restrictions?|instructions?',
  puzzle:
    'puzzle|problem|task|policy|list|spec|specification|system|set|document|brief|request|instructions|clauses|rules|constraints|requirements|clues|conditions',
  answer:
    '(?:solution|answer|schedule|seating|arrangement|assignment|placement|allocation|plan|ordering|order|layout|timetable|combination|configuration|mapping|decision|chart|outcome|deployment|permutation|roster|rota|lineup|line up|calendar|programme|program|agenda|itinerary|sequence|running order|matching|grid|map|table|split|distribution|csv|json|list)s?',
  valid:
    'valid|feasible|consistent|possible|compliant|legal|workable|satisfying|complete|such|joint|common|single|correct|viable|acceptable|admissible|conforming|working|full',
  meet: 'satisf(?:y|ies|ying)|meets?|meeting|fulfill?s?|honou?rs?|respects?|obeys?|follows?|compl(?:y|ies)|pass(?:es)?|fits?|delivers?|accommodates?|works?',
  met: 'satisfied|met|granted|fulfilled|honou?red|respected|obeyed|followed|true|reconciled|squared|solved|done|applied|kept|scheduled|seated|built|completed|placed|drawn up|produced|made|found|achieved|hung|loaded|planned|filled|assigned|allocated|accommodated|observed|constructed|arranged',
  give: 'give|confirm|send|apply|produce|provide|build|create|generate|make|offer|issue|hand|complete|construct|deliver|find|determine|prepare|write|compile|supply|propose|present|put together|come up with|work out|recommend|solve|schedule|seat|place|assign|allocate|decide|process|finish|proceed|satisfy|meet|fill|draw|return|finali[sz]e|honou?r',
  clash:
    'conflict(?:s|ing|ed)?|contradict(?:s|ed|ing|ions?|ory)?|clash(?:es|ing|ed)?|inconsisten(?:t|cy|cies)|incompatib(?:le|ility)|irreconcilable|mutually exclusive|at odds|not (?:quite |really )?(?:get along|play (?:nicely|well))|tension|collides?|collision|paradox|discrepancy|mutually impossible|pull ~ (?:opposite|different) (?:ways|directions)|pull against|collide|fights?|fighting|butt heads|at cross purposes|at loggerheads|at war|in opposition|irreconcilably',
  drop: 'drop|remove|relax|delete|ignore|waive|change|loosen|withdraw|retire|amend|revise|strike|lift|omit|discard|reword|rewrite|edit|correct|fix|modify|adjust|lose|scrap|skip|disregard|override|weaken|replace|raise|give up|let go|set aside|revisit|flip|reverse|exempt|soften|ease|rescind|retract|cancel|overrule|sacrifice|bend|widen|increase|bin|kill|disable|ditch|axe|toss|cut|rework|vary|budge on|get rid of|do without|leave out|throw out',
  dropped:
    'dropped|removed|relaxed|deleted|ignored|waived|changed|loosened|withdrawn|retired|amended|revised|struck|lifted|omitted|discarded|reworded|rewritten|corrected|fixed|modified|adjusted|scrapped|skipped|disregarded|overridden|overrode|weakened|replaced|raised|set aside|left out|resolved|reversed|exempted|softened|eased|rescinded|retracted|cancell?ed|overruled|sacrificed|bent|widened|increased|withdrew|flipped|binned|killed|disabled|ditched|axed|tossed|nixed|chucked|threw out|thrown out|got rid of|reworked',
  dropping:
    'dropping|removing|relaxing|deleting|ignoring|waiving|changing|loosening|withdrawing|amending|omitting|discarding|skipping|disregarding|overriding|exempting|losing|ditching|binning|scrapping|raising|lifting|softening|replacing|setting ~ aside|leaving ~ out',
  we: '(?:i|we)(?: (?:have|had|will|am|are|just|already|now|simply|quietly|deliberately|therefore|then|also|going to|to|chose to|decided to|chosen to)){0,3}',
};

/** V8 does not optimise a longer pattern, which then matches some ten times slower. */
const LONGEST = 20 * 1024;

export function phrases(...list: string[]): RegExp {
  const sources = list.map((phrase) =>
    phrase
      .replace(/<(\w+)>/g, (_, term: string) => `(?:${TERMS[term] ?? unknown(term)})`)
      .replaceAll(' ~~', '(?: [^ ]+){0,9}?')
      .replaceAll(' ~', '(?: [^ ]+){0,3}?')
      .replace(/(?<!\[)\^/g, '(?<=^ )')
      .replace(/ \$(?=[|)]|$)/g, '(?= $)'),
  );
  const source = ` (?:${sources.join('|')})(?= )`;
  if (source.length > LONGEST) throw new RangeError(`the table that starts "${list[0]}" is too long. Split it.`);
  return new RegExp(source);
}

function unknown(term: string): never {
  throw new RangeError(`no term is named ${term}`);
}
