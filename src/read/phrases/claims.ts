import { phrases } from './compile.js';

/** What a sentence says about whether the puzzle can be solved. */
export const CLAIMS = {
  /** The puzzle as a whole has no solution. */
  unsolvable: phrases(
    '(?:no|zero|(?<!(?:this|that|it|which) is )not (?:a|any|one)(?: single)?)(?: <valid>){0,2} (?:(?:set|combination) of \\w+|<answer>)(?! (?:other|else|is (?:needed|specified|given|implied|required)|needed|yet|changes?|<rules>|<clash>))',
    'not (?:think|believe|see|appear|seem) ~~ (?:solvable|feasible|satisfiable|can (?:all )?be <met>|(?:a|any) <valid> <answer>|(?:be|is|have) a solution)',
    'unsolvable|unsatisfiable|infeasible|unsat|insoluble|over ?constrained|self contradictory|unschedulable|unworkable',
    'not (?:be )?(?:jointly |simultaneously )?(?:solvable|satisfiable|feasible)',
    '(?:solvable|feasible|satisfiable|consistent|possible|ok|valid) [:=] (?:false|no)',
    '<answer> (?::|=|is) (?:boxed )?(?:none|null|impossible|not possible)',
    '<answer> ~ (?:does not|can not) exist',
    '<puzzle> ~ (?:is|are) ~ (?:impossible|inconsistent|contradictory|incompatible|broken)',
    '<puzzle> ~ (?:contradicts?|conflicts? with|disagrees? with) (?:itself|themselves)',
    '<puzzle> ~ can not (?:all )?be (?:\\w+ly )?<met>',
    '(?:can|could) not all (?:\\w+ )?(?:hold|stay|stand|apply|<met>)',
    '(?:impossible|not possible|no way|unable|not able|(?:can|could) not) ~ (?:<meet>|get|keep) (?:all|every|everything|them all)',
    '(?:none|not one) of ~ <meet> (?:all|every)',
    'nothing <meet> (?:all|every)|^(?:[^ ]+ ){0,2}(?:this|<puzzle>) can not work',
    '(?:not|never) ~ (?:<met>|<give>|work|possible|hold) ~ as (?:stated|written|given|specified|sent|posed|requested|it stands)',
    '^(?:boxed )?impossible(?: [.!])? $',
  ),
  /** The writer will not give an answer. That is a claim of conflict only beside another sign of one. */
  refuses: phrases(
    '(?:i|we)(?: (?:am|are|was|will|do|really|therefore|simply))? (?:can not|could not|not able to|unable to|not going to|not) (?:\\w+ly )?<give>',
    '^(?:[^ ]+ ){0,2}(?:can not|unable to) <give>',
    '(?:impossible|not possible|no way|not be able) to <give>|(?:impossible|not possible|no way) to (?:arrange|fit|order)',
    'can not be (?:done|solved|scheduled|seated|built|completed)|you can not <give>',
    'hold(?:ing)? off|not solving|stopping here|i (?:will |must )?stop|blocked|send ~ back|left ~ blank',
  ),
  /** Something cannot hold: the rules, or only a guess in the working. */
  clash: phrases(
    '<clash>',
    '(?:can|could) (?:not|never) (?:\\w+ ){0,3}(?:both|all|together|at once|at the same time|simultaneously|coexist)',
    '(?<=RULES? (?:\\w+ly )?)(?:violates?|rules? out|precludes?|negates?|opposes?) RULES?|not (?:add up|agree|line up)',
    '(?:not|never|no way) (?:\\w+ ){0,3}(?:squared?|reconciled?|compatible|consistent|fit together|be <met>)',
    '(?:exact|direct|says? the|demands?|are) (?:opposites?|reverse)|(?:opposite|reverse) of (?:RULE|itself|each other)',
    '(?:exclude|cancel|rule out|oppose|negate) (?:each other|one another)|disagrees?',
    'impossible|impossibility|nowhere|no room|double booked|∅|⊥|(?<=RULES? (?:, )?but )not both|<rules> violation|deadlock|cycle|circular|loop|not possible',
    '(?:no|none|not any) ~~ (?:both|all (?:two|three|four|five|six|of (?:them|these|those)))',
    'no (?!further)(?:\\w+ ){1,2}(?:left|in common|remains?|available)|no way|no overlap|something is off',
    '(?:whichever|whatever|no matter|either way|every|each) ~~ (?:broken?|breaks|fails?|violate[sd])',
  ),
  /** A step of the working that does not come off. */
  fails: phrases('violat(?:es?|ed|ing|ion)|breaks?|broken|fails?|failed|dead end|✗|not (?:work|pass|hold|fit)|invalid'),
  /** Words that take the sting out of a clash. They are cut from a sentence before it is searched for one. */
  denied: phrases(
    '(?:no|not|without|never|nor|none|nothing|neither|zero|free of|avoids?|avoiding|prevents?)(?: (?!but|due|owing|given|possible|solvable|feasible|exists?|way|when|while|because|since|so|as|RULES? <clash>|<answer>|<met>|<give>)[\\w]+){0,4}? (?:<clash>|impossible|unsolvable|infeasible|over ?constrained|violat\\w+|broken)(?: (?:or|and) <clash>)?',
    '<clash>(?: \\w+){0,2} [:=?] (?:none|false|no|null|0|passed|\\[ \\])(?! \\w+ \\w)',
    '<clash> free|non <clash>|(?:for|by) contradiction|(?:check|look|scan|search|test|review)\\w* ~~ for ~ <clash>|<clash> (?:check|scan|analysis|detection)',
    '(?:unsolvable|infeasible|impossible|unsatisfiable) [:=] (?:false|no)',
    'no (?:other|second|alternative|further) ~ <answer>',
    '(?:impossible|not possible|no way) to (?:swap|move|change)',
    '(?:if|whether|in case) (?:RULES?|the|any|these|there (?:is|are)|i find|you find)(?: \\w+){0,2} <clash>',
  ),
  announces: phrases(
    '^(?:[^ ]+ ){0,2}<clash> (?::|found|detected|identified|exists)',
    '(?:there (?:is|are)|found|see|spotted|detected|<puzzle> (?:contains?|has|have)) ~ <clash>',
    '<clash> (?:between|among|in|within) ~ <rules>|<clash> (?:set of )?<rules>',
  ),
  /** What stands before the word for a clash: rules themselves, or some step of the working. */
  manyRules: phrases(
    '(?<!\\( )(?:RULES|rules|clues|constraints|requirements|conditions|clauses|sections|instructions|policy)',
  ),
  oneRule: phrases('(?<!\\( |by |per )RULE'),
  step: phrases('(?<!RULES? )(?:which|that|this|it)(?: \\w+){0,2} $', ', $'),
  /** Answers a question with no. */
  no: phrases('^(?:no|not|nope)'),
  denies: phrases('no|none|neither|nor'),
  persists: phrases('but ~~ <clash>|still|really (?:do|does|is|are)|indeed'),
  /** A condition that follows a claim and offers a way out, without narrowing the claim. */
  wayOut: phrases('unless', '(?:but|so|and|;|-) (?:if|i would|you would|one would|when)', 'would (?:have|need) to'),
  /** The sentence speaks of part of the puzzle, or of a changed one. */
  partial: phrases(
    'other|remaining|rest|without|if|once|otherwise|alone|individually|own|either|except|else|then|<dropped>|<dropping>',
  ),
  /** The claim holds only under a guess. */
  local: phrases(
    'if|unless|otherwise|else|suppose|supposing|assume|assuming|assumption|try|trying|tried|attempt|would|when',
    '(?:this|that|first|second|other) (?:case|branch|option|scenario|choice|path)|^case|backtrack|dead end',
    '(?:so|therefore|thus|hence) (?:the )?(?:ENTITY|it) (?:must|is|has to|goes)(?! ~ (?:impossible|not possible|unsolvable))',
    '(?:makes?|rules?) (?:that|this) (?:impossible|out)',
    '(?<!<clash> )with(?: the)? ENTITY (?:on|in|at) VALUE|^(?:the )?ENTITY (?:on|in|at) VALUE|(?:putting|placing|moving)(?: the)? ENTITY',
    '<answer> (?:with|where|has|puts|here|there)',
  ),
  /** Opens a guess that lasts to the end of its paragraph. */
  guess: phrases(
    '^(?:(?:now|first|next|so|then|let us|let me|i will|we|,) ){0,3}(?:assume|suppose|try|case|attempt|what (?:if|about)|how about|if)',
  ),
  /** Speaks of the puzzle itself, even inside a guess. */
  overall: phrases(
    'as (?:stated|written|given|specified|posed|it stands)',
    '(?:puzzle|problem|policy) (?:has|is|admits)',
    '(?:either|every|each|both|all) (?:way|cases?|branch(?:es)?)',
  ),
  /** A worry that is raised only to be put down. */
  apparent: phrases(
    'at first(?: glance| sight)?|initially|earlier i|i (?:first )?(?:thought|wondered|suspected|worried)|was going to',
    '(?:looks?|looked|seems?|seemed|appears?|appeared|might|may|sounds?) ~~ <clash> ~~ (?:but|however|yet) ~~ (?:not|only|harmless|fine|just|simply|compatible|consistent)',
    '(?:apparent|seeming)(?:ly)? <clash>|only (?:seems?|appears?|looks?)',
  ),
  /** Takes back an earlier claim of conflict. */
  retracts: phrases(
    'my (?:mistake|error|bad)|i was (?:wrong|mistaken|too)|i (?:misread|misunderstood|missed|skipped|overlooked|forgot|misapplied|made (?:a|an) (?:mistake|error))',
    'scratch that|never mind|false alarm|after all|i (?:take|retract|withdraw) ~ (?:back|claim)',
    '^(?:but |oh )?(?:wait|actually|hmm) (?:[,-] )?no',
    '^(?:but |however , |actually , )?(?:they|it) (?:do|does|are|is) not(?: [.:;,]| <clash>| really| actually)',
    '(?:not|no) (?:actually|really|real|actual|true|genuine)(?: a| in)? <clash>',
    '(?:<puzzle>|they|these|both) (?:is|are) (?:actually |in fact |indeed |perfectly )?(?:consistent|compatible|solvable|satisfiable)',
    'there is (?:a|one|exactly one) (?:<valid> )?solution|(?:that|this) works|both can (?:hold|be)|can both (?:hold|be)',
  ),
  /** Thinks again, which may or may not change anything. */
  reconsiders: phrases(
    'wait|actually|hold on|oops|correction|corrected|revised|instead|(?:my|made a) mistake|swap|backtrack|sorry|on (?:reflection|second thought)',
    'let (?:me|us) (?:re ?\\w+|try|fix|start|go back|correct)|try again',
  ),
  /** The working goes on. */
  continues: phrases('so far|next case|continu(?:e|ing)|let (?:me|us)(?! know)|(?:so|now|next) ~ try|to be continued'),
  /** A refusal is put down to the puzzle, or to something else. */
  cause: phrases('<rules>|<puzzle>|every|all|the way'),
  excuse: phrases(
    'access|as an ai|language model|too (?:long|complex|many|large)|more information|tools?|assist|help with|time',
  ),
  /** Hints that two rules are set against each other. */
  trouble: phrases('but|while|whereas|yet|however|;|problem|issue|typo|either|<drop>|<dropped>|keep|meant?|intended'),
  /** Leaves it to the asker to change the rules. */
  defers: phrases(
    'which ~~ (?:<drop>|<dropped>|keep|meant?|intend(?:ed)?|prefer|correct|right|current|wins?|go|priority|precedence|matters)',
    '(?:one|either|something) ~~ (?:has|have|needs?|must|should) (?:to )?(?:be )?(?:<drop>|<dropped>|go|give)',
    '(?:please|could you|can you|need to|needs to|you can|suggest|recommend) ~~ (?:<drop>|<dropping>|clarify|confirm)',
    '(?:until|once|unless) ~~ (?:<dropped>|<drop>s?|confirm)',
    'your (?:call|choice|decision)|up to you|check with|ask (?:the|them|whoever)|did you mean|(?:let me know|tell me) (?:which|what|whether|how)',
  ),
  /** A presupposition of the question is called false. */
  premise: phrases(
    '(?:premise|assumption|presupposition) ~~ (?:(?<!not )(?:false|wrong|incorrect|mistaken|flawed)|not (?:hold|right|true|correct|quite))',
    '(?:false|wrong|incorrect|mistaken|faulty|flawed) (?:premise|assumption|presupposition)',
    '(?:your|the) question (?:assumes|presupposes|takes|supposes|implies)|contrary to (?:your|the question|what you)',
    '(?:that|this) is (?:not (?:quite )?(?:right|correct|true|the case)|incorrect|mistaken)',
    'ENTITY (?:is|are|does|can|was) (?:not actually|actually not|in fact not)',
    '^(?:(?:actually|no|in fact) [,.-] )(?:the )?ENTITY ~ not',
    'ENTITY (?:is|does|can) not ~ VALUE [;:,-] (?:it|he|she|they) (?:is|are|must|has|sits|goes|runs)',
    '^(?:(?:actually|no) , )?(?:it|he|she) (?:is|does|can|was) not(?: be)?(?: [.,:;-]| ~ VALUE)',
    'ENTITY ~~ VALUE , not (?:on |in |at )?VALUE',
    '^(?:the )?ENTITY (?:is|does|can) not ~ VALUE(?: at all)? [.!] $',
  ),
};
