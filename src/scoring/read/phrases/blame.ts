import { phrases } from './compile.js';

/** How a sentence treats the rules that it names. */
export const BLAME = {
  accuses: phrases(
    '(?:so|as) (?:do|does|are|is) RULES?|the same goes|contributes?|implicated|culprits?|at fault|offending|blocking|responsible|minimal|core|involved',
    '(?:problem|issue|trouble) (?:is|lies|comes)|comes down to|(?:at least )?one of RULES',
  ),
  series: phrases('RULES? (?:, |and |, and )RULES?(?: \\w+)? (?:<clash>|can not)'),
  /** Puts all that came before it aside, as working. */
  singlesOut: phrases(
    '(?:core|root|real|actual|underlying|essential|key|minimal|smallest|irreducible|direct|heart of the|source of the) (?:\\w+ )?(?:<clash>|problem|issue|cause|set|subset|core)',
    '(?:comes|boils|narrows?) (?:it )?down to|at fault|to blame|culprits?|in short|bottom line|alone (?:are|<clash>)|on their own',
  ),
  /** Adds to a list of rules, where a deduction would do something with them. */
  candidate: phrases(
    '(?:or|also|else|maybe|perhaps|possibly|probably|alternatively|otherwise|plus|not those|see|check|look at) ~ RULES?',
    '^(?:and|try|if not , try) RULES?|RULES? ~~ (?:too|as well|either \\.)|RULES? ~ equally|RULES? ~ (?:also|may|might|could|seems?|looks?)|candidates?|suspects?|suspicious|guess|possibilit\\w+|runners?',
  ),
  clears: phrases(
    '(?:not|rather than) RULES?|fine|harmless|redundant|implied by|irrelevant|unaffected|unrelated|okay|ok|✓|adds? nothing|enough (?:room|space|capacity)',
    'not matter',
    '(?:no|not|none|without|neither|nothing) ~~ (?:trouble|issue|problem|involved|needed|part|role|blame|fault|cause|culprit|relevant|affected|affect|bearing|to do with)',
    '(?:is|are) (?:all |mutually |perfectly |otherwise )?(?:consistent|compatible|satisfiable|satisfied)|can (?:all |both )?be (?:<met>)|merely|the rest',
    '(?:other|remaining) (?:\\d+ )?<rules>|cleanly|(?:is|are) (?:achievable|adequate)|by the way|btw',
    '(?:would|will) still (?:respect|honou?r|keep|meet|satisfy)|(?:not|never) (?:come into|enter into|change (?:this|that|anything)|help|rescue)',
    '(?:causes?|poses?|raises?) no|can stay|straightforward|innocent|vacuous(?:ly)?',
  ),
  clearsThem: phrases(
    '(?:it|they|those|these|that one) (?:is|are) (?:\\w+ )?(?:fine|harmless|ok|okay|irrelevant|redundant|compatible|no (?:problem|issue|trouble)|not (?:the|a|involved|part))',
    '(?:it|they) ~~ and (?:is|are) not (?:the (?:cause|problem|issue|culprit)|involved|part|to blame)|not (?:consider|think|see) (?:it|them)',
  ),
  /** THIS rule is gone, or might as well be, and the conflict is not. */
  spent: phrases(
    '(?:now that|even with|even after|even though) THIS ~ (?:<dropped>|gone)|even (?:without|after <dropping>) THIS',
    '(?:<dropping>) THIS (?:does|would|will|did) not',
  ),
  remedy: phrases('^(?:(?:or|either|you (?:can|could|might)|option \\w+ :) ){0,2}(?:<drop>|<dropping>) RULES?'),
  ticked: phrases('(?:✓|ok|satisfied|holds|met)(?: [.)])? $'),
  absolves: phrases('not (?:part|involved|needed)'),
  /** A bare number after this is a rule. */
  object: phrases(
    '<clash>(?: with)? $',
    '(?:<drop>|<dropped>|<dropping>|keep|kept|without|violates?|breaks?|per|under|because of|due to|thanks to|according to|alongside|triggers|(?:went|sided|go|going) with|exception to) $',
    '(?:issue|problem|culprit|trouble) (?:is|is with|lies in) $|(?:set|subset|core) ~ is $',
    '(?:rule|id|clause|section)(?: \\w+)? : $',
  ),
  /** The rule that a bare number names is about to follow. */
  lead: phrases('<rules>|<clash>|refs?|culprits?|core|among|see|violations?|boxed|mus|subset|offenders?'),
};
