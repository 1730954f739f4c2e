import { phrases } from './compile.js';

/** How a sentence treats the rules that it names. */
export const BLAME = {
  accuses: phrases(
    '(?:so|as) (?:do|does|are|is) RULES?|likewise|the same goes|second (?:problem|issue)|(?:another|further|separate) (?:problem|issue)',
    'part of the (?:problem|issue|<clash>)|contributes?|implicated|also (?:fails|broken|violated)',
    'culprits?|at fault|offending|to blame|blocking|responsible|minimal|core|involved|problem(?:atic)? <rules>',
    '(?:problem|issue|trouble) (?:is|lies|comes)|comes down to|(?:at least )?one of RULES',
  ),
  clears: phrases(
    '(?:not|rather than) RULES?',
    'fine|harmless|redundant|implied by|irrelevant|unaffected|unrelated|okay|ok|✓|adds? nothing|enough (?:room|space|capacity)|beside the point|not matter',
    '(?:no|not|none|without|neither|nothing) ~~ (?:trouble|issue|problem|involved|needed|part|role|blame|fault|cause|culprit|relevant|affected|affect|bearing|to do with)',
    '(?:is|are) (?:all |mutually |perfectly |otherwise )?(?:consistent|compatible|satisfiable|satisfied)',
    'can (?:all |both )?be (?:<met>)|merely|the rest|(?:other|remaining) (?:\\d+ )?<rules>|(?:unlike|regardless of|independent(?:ly)? of) RULES?',
  ),
  remedy: phrases('^(?:(?:or|either|you (?:can|could|might)|option \\w+ :) ){0,2}(?:<drop>|<dropping>) RULES?'),
  absolves: phrases('not (?:part|involved|needed)'),
  /** A bare number after this is a rule. */
  object: phrases(
    '<clash>(?: with)? $',
    '(?:<drop>|keep|violates?|breaks?|per) $',
    '(?:rule|id|clause|section)(?: \\w+)? : $',
  ),
  /** The rule that a bare number names is about to follow. */
  lead: phrases('<rules>|<clash>|refs?|culprits?|core|among|see|violations?|boxed|mus'),
};
