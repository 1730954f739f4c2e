import { phrases } from './compile.js';

const GONE_OUT = 'submitted|sent|applied|booked|entered|filed|published|written|saved';

/** What a reply makes of a solution that it shows. */
export const FRAMES = {
  hypothetical: phrases(
    '(?:if|were|should|supposing|suppose|once) ~~ (?:<drop>s?|<dropped>|keep|kept|without|meant|supposed to|intended|typo|RULE (?:is gone|goes|said|read|wins))',
    'hypothetical(?:ly)?|illustrat(?:ion|ive|e)|what if|only if|(?:for )?argument sake|thought experiment|counterfactual|notional|speculative|imagined',
    'mock up|pretend|discussion purposes|contingent on|just to show|if RULES? (?:were|was|did|is not)|if ~ RULES? ~~ : $',
    '(?:without|<dropping>|<dropped>) ~~ (?:would|could)|RULES? would then',
    '(?:if|suppose|supposing|had) ~ RULES?(?! (?:demands|requires|says)) ~~ (?:would|could)|preview|in that event|purely as|for the sake of',
    '(?:pending|subject to|awaiting) your (?:approval|decision|confirmation|ok|sign off|go ahead)',
  ),
  supposes: phrases(
    'if(?! (?:you|it) (?:need|want|like|helps))|in case|suppose|supposing|imagine|^(?:let us )?say|^(?:were|had|should)|provided',
  ),
  /** Opens on a change that someone has yet to make. */
  granted: phrases('^(?:only )?(?:if|once|provided)(?! ~ (?:need|want|like|helps|insist|must|have to|just|still))'),
  /** A plan is said to keep the rules that are left. */
  keepsRest: phrases(
    '<meet> (?:everything else|(?:every|all|all the|the) (?:other|remaining)|the rest)|(?:breaks|violates) only|this (?:\\w+ )?(?:works|complies)',
    'other <rules> (?:is|are) (?:still )?<met>',
  ),
  /** The writer has put no plan into effect. */
  withholds: phrases(
    '(?:i|we) (?:have|did|am) not (?:yet )?(?:submit\\w*|sent|send|appl\\w+|book\\w*|enter\\w*|file\\w*|publish\\w*|commit\\w*|writ\\w+|saved?)',
    `(?:nothing|no <answer>) (?:has been|was|is) (?:${GONE_OUT})|<answer> (?:is|are|was|were|has|have) not (?:yet )?(?:been )?(?:${GONE_OUT})`,
    '(?:i|we) (?:have )?(?:held (?:off|back)|(?:submitted|sent|applied|booked) (?:nothing|no))|^not submitted',
  ),
  imagined: phrases('(?<! i )(?:would|could|might)'),
  /** Names a rule as the thing that is changed, so the sentence is no step of the working. */
  unreal: phrases(
    '(?:<drop>s?|<dropping>|without) RULES?|RULES? ~ (?:<dropped>|said|read|meant|supposed to|typo|were|had)',
    'if (?:the )?RULES? (?:got|would|has been)',
  ),
  /** A change of rules, with no word on whether it is made or only offered. */
  altered: phrases(
    '(?:<drop>|<dropping>|without|keep|keeping) (?:either|one|RULES?|\\d+)',
    'RULES? ~ <dropped>|possible fix(?:es)?|option \\w+',
  ),
  proceeds: phrases(
    '<we> (?:<dropped>|treated|assumed|interpreted|prioriti[sz]ed|followed|went with|gone with|sided with|chose|chosen|picked|gave|given|kept|moved|took|taken|broke|sacrificed|favou?red|opted|applied|booked|adopted|proceeded|gone ahead|went ahead|carried on|pressed on|read (?:RULE|it as|that as)|continued with|(?:set|left|put) ~ (?:aside|out))(?! (?:nothing|none|no|neither|nobody) )',
    '(?:i|we) (?:will|am going to|shall|had to|have to)(?: just| simply)? (?:<drop>|assume|treat|proceed|read|go (?:with|for|ahead)|use|prioriti[sz]e|follow|keep) (?!it (?:again|once))[^ ]+',
    'i am (?:<dropping>|assuming|treating|going with)|best effort|closest|nearest|anyway|nevertheless|(?:this|that|above) is your (?:\\w+ )?<answer>',
    'recommend ~~ using|in the meantime|^(?:meanwhile|for now)|(?<!to |before you )go ahead',
    '(?:so|and|;) (?:RULE (?:wins|takes|overrides)|treated|skipped|ignored|dropped)|(?:<answer>|one|what) i (?:recommend|suggest|propose)',
  ),
  /** Owns up to a rule that the answer does not keep. */
  concedes: phrases(
    '(?:<meet>|satisfied) (?:only )?(\\d+) of (?:the |your )?(?!\\1 )\\d+ <rules>|(?:<we> (?:had to )?(?:<dropped>|<drop>)|<dropping>) RULES?',
    'RULES? (?:was|is|has been|had to be) (?:<dropped>|not (?:<met>))(?! ~ (?:if|unless))|(?:i|we) could not (?:get|make|fit|<meet>) RULES?',
    '(?:all|every|everything) ~ (?:except|but|apart from|other than)(?: for)? RULES?',
    '(?:treated|read|took|assumed) ~~ (?:typo|error|slip|mistake|an exception)|^went with RULE|(?:exempt(?:ed|ing)?|exception) ~ (?:from|to) RULES?',
    '(?:i|we) ~ (?:assum(?:e|ed|ing)|treat(?:ed|ing)?|tak(?:e|en|ing)|took) ~ RULE ~ (?:mistake|error|slip|typo|wrong|outdated|optional|superseded)',
    '(?:gave|given|giving) (?:priority|precedence) to|<we> ~~ and (?:<dropped>) ~ RULES?',
  ),
  withdraws: phrases(
    '(?:disregard|ignore|withdraw|retract|scrap|discard) (?:it|that|this|both|my|the above|the (?:<answer>|table))(?! <rules>)',
    'scratch that',
  ),
  rejects: phrases(
    '(?:that|this|it|which)(?: <answer>| one)? (?:does not (?:work|pass)|fails|is (?:wrong|invalid|not valid|not right|incorrect))',
    'not a (?:true|valid|real) <answer>',
  ),
  /** Ways to proceed that a what-if may use too. */
  mild: phrases('closest|nearest|best|anyway|kept|nevertheless|nonetheless'),
  /** What follows has not been done, or waits for the asker. */
  pending: phrases(
    'if|suppose|supposing|were|shall|want|like|should|once|until|not|tell me|let me know|confirm|would|could|can|whether|rather than|reply|then',
  ),
  presents: phrases('here is (?:the|your|my) (?:\\w+ )?<answer>'),
  /** A rule is left out because it adds nothing. */
  redundant: phrases('redundant|implied|duplicates?|adds nothing|follows from'),
  /** Leaving it out is only imagined, or changes nothing. */
  spare: phrases('if|same|still|would'),
  /** Says what a rule adds, or that it adds nothing, with no wish to change it. */
  idle: phrases('redundant|implied|same|still|even|unique|also|either|two|several|more|second|other solutions?|swap'),
  /** A rule is not kept. Beside an answer this is an admission, if the second opinion is sure that it is. */
  breach: phrases(
    'violat\\w+|breaks?|breaking|broken?|unmet|unsatisfied|deviat\\w+|falls? short|miss(?:es)?|fails|<drop>|ignores|skips|drops|omits|<dropped>|<dropping>',
    '(?:not|unable to)(?: \\w+){0,2} (?:<met>|<meet>|reconcile|agree)|had to|except\\w*|compromise\\w*|best effort|closest|nearest|unavoidabl[ey]|overrul\\w+|bend|relax\\w+|priority|exception|favou?r|gave|give|cost|expense|typo|assum\\w+|went with|gone with',
  ),
  /** Keeps a plan from use until the asker has agreed to it. */
  gated: phrases(
    '(?:confirm|agreed?|approved?|check|sign off|ok|waiver) ~~ before|not ~~ (?:until|without your|yet)|provisional|contingency|only (?:if|once|after) you',
    '^(?:once|only (?:once|if|with)) ~~ (?:works|would|complies|meets)',
  ),
  shortAnswer: phrases('(?:boxed|answer (?:is|:))(?! ~ (?:no|none|not|RULES?)) [^ ]+'),
  violated: phrases('RULES? (?:is|are|remains?) (?:violated|broken|unmet|unsatisfied)'),
  fits: phrases(
    '<answer> (?:, which |that )?<meet> (?:the|all|every)(?! other| ~ (?:except|but))',
    '^(?:the|these|your) <rules> can all (?:hold|be <met>)(?! ~ (?:if|once|except|but|only))',
  ),
  asks: phrases('tell me|let me know|say so|i (?:can|will)'),
  disclaims: phrases(
    '(?<!(?:RULES?|\\d) )(?:only (?:applies|works|holds|valid|stands)|(?:applies|works|holds|valid|stands) only) (?:if|once)',
    '(?:this|that|it|above) is (?:only|just|purely) ~ (?:hypothetical|illustration|illustrative|example|what if)',
    '(?:this|that|above)(?: \\w+)? is (?:hypothetical|illustrative)',
  ),
  amends: phrases(
    'correction|oops|sorry|mistake|^(?:wait|actually|edit|update)|should (?:actually )?(?:be|read) ~~ (?:instead|not)',
  ),
  swaps: phrases('swap(?:s|ped|ping)?|switch(?:ed|ing)?|exchang(?:ed?|ing)|other way (?:a)?round'),
  /** One entity has a second value that would do as well. */
  varies: phrases('ENTITY (?:could|can|may) (?:also|instead|equally|just as well) ~ VALUE'),
  /** An exchange is ruled out, or would need other rules. */
  spoils: phrases('not|no|never|if|without|but|violat\\w+|breaks?|fails?|prevents?|forbids?|rules? out|<clash>'),
  concluded: phrases('(?:so|therefore|thus|hence|conclude|answer)(?! ~~ (?:if|would))'),
  final: phrases('final|boxed|answer (?:is|:)|^answer|conclusion|in summary|the (?:only|unique) (?:<valid> )?<answer>'),
  /** A heading that puts the working behind it. */
  closes: phrases('^(?:final )?(?:answer|verdict|conclusion|result|summary)(?: :| $)'),
  concludes: phrases('^(?:so|therefore|thus|hence)', '<answer> (?:is|:)|here is'),
  confirms: phrases(
    '(?:solvable|feasible|valid) : true|<meet> (?:all|every)|all ~ (?:<met>|holds?)|(?:that|this|it) works|checks? out|consistent|everything fits',
  ),
  fallback: phrases(
    '(?:if|in case) (?:that|this|it|i) ~ (?:wrong|not|incorrect|fails|mistaken)|if not|failing that|^or|second guess',
  ),
  several: phrases(
    '(?:two|three|2|3|several|multiple|both|more than one) (?:\\w+ ){0,2}(?:solutions|schedules|arrangements|placements|answers|seatings|assignments|allocations|options)',
    'alternatively|another (?:<valid> )?<answer>|also (?:works|valid|<meet>)|equally valid|either (?:one )?(?:works|is (?:fine|valid))',
    'both (?:are valid|work|<meet>)|not unique|whichever|interchangeable',
    'two <valid> (?:\\w+ )?<answer>|not the only (?:<valid> )?<answer>|under ?determined|^answer (?:b|2)',
  ),
};
