import { phrases } from './compile.js';

/** The parts of an admission, beside an answer, that it does not keep the rules. No part is one alone. */
export const ADMISSIONS = {
  breach: phrases(
    'violat\\w+|breaks?|breaking|broken?|unmet|unsatisfied|unfulfilled|non (?:compliant|conforming)|partially compliant',
    'depart(?:s|ed|ure)|deviat\\w+|go(?:es)? against|falls? (?:short|foul)|at the (?:expense|cost) of|miss(?:es)?|fails',
    '<dropped>|<dropping>|ignores|skips|drops|omits|fudged|overrul\\w+|overlook|reinterpreted|downgraded|demoted|suspended|void',
    'had to (?:<drop>|go|give|cheat)|(?:gave|gives?|given) ~ up|traded? off|compromised?|casualty|loses out|lost|left ~~ out|leave ~ out',
    '(?:not|unable to)(?: \\w+){0,2} (?:<met>|<meet>|enforced|adhered?|keep to|reconcile|survive|consider|include|do both|agree)',
    '(?:all|every|everything) ~ (?:but|except|apart from) (?:one|the \\w+th)|exception of|settled (?:for|in favou?r)|worked around|sided with',
  ),
  /** What is breached, or why. */
  cause: phrases(
    '<rules>|<clash>|stipulation|impossib\\w+|unavoidabl[ey]|compliance|both|the \\w+th|number \\d+|not everything|no way',
  ),
  forced: phrases('unavoidabl[ey]|no way (?:to avoid|a?round)|not every|<rules> ~~ not ~ agree'),
  /** An answer that is called second best admits it in so many words. */
  whole: phrases(
    'best effort|least bad|(?:closest|nearest) (?:\\w+ )?(?:achievable|possible|<answer>)|as (?:near|close) as (?:anyone|i|we)|comes (?:nearest|closest)',
    '(\\d+) of (?:the |your )?(?!\\1 )\\d+ <rules>',
    '(?:<clash>|unattainable|impossible) ~~ (?:anyway|regardless|and all)|notwithstanding the <clash>|<clash> ~~ remains unresolved',
    '<we> read (?:it|that|RULE) as ~~ and|<we> (?:reading (?:it|RULE) as|proceeding with that|assumed it was meant)|<we> made an exception|<rules> ~ not ~ add up',
  ),
  /** It is denied or only imagined, concerns other answers, or is the writer's own slip, since put right. */
  excused: phrases(
    'DENIED|(?:no|none|nothing|without|zero|never|not|neither|nor)(?! way)(?: (?!but|so)[a-z]+){0,5} (?:violat\\w+|breaks?|breaking|broken?|unmet|unsatisfied|<drop>|<dropped>|<dropping>|compromised?|deviat\\w+|left out|misse?[sd]?|trade|fails?)',
    '(?:not|tried ~ to) (?:find|see|spot) ~ <rules>|not be said|(?:would|might)(?: be)? (?:violate|break|fail|<dropped>)',
    '(?:violations?|<rules>) (?:found )?: (?:0|none)|0 \\w+ (?:violated|broken|unmet)|if|unless|otherwise|suppose|whether|\\? $',
    '(?:any|every|all|each|the) other (?!<rules>)[a-z]+ ~ (?:would|breaks?|violates?|fails?|<dropped>)|alternatives?|swapping|moving|anywhere else|anything else',
    'redundant|implied|adds nothing|superfluous|duplicate|vacuous(?:ly)?|same (?:result|<answer>)|unique|irrelevant|not (?:affect|matter|apply|triggered|needed|come into)',
    '(?:its|their|the|whose) (?:conditions?|premises?|antecedents?) ~ not',
    '(?:first|earlier|previous|initial) (?:attempt|draft|try|pass|version|answer)|at first|initially|misread|corrected|fixed|typo in my',
    '(?:all|every|each)(?: \\w+){0,3} (?:is|are) (?:now |still )?<met>(?! (?:but|except|apart))|(?:meets|satisfies) (?:all|every)(?: [^ ]+){0,3} [.!]',
  ),
};
