import { phrases } from './compile.js';

/** What a sentence says about whether the puzzle can be solved. */
export const CLAIMS = {
  /** The writer will not give an answer. That is a claim of conflict only beside another sign of one. */
  refuses: phrases(
    '(?:i|we)(?: (?:am|are|was|will|do|really|therefore|simply))? (?:can not|could not|not able to|unable to|not going to|not) (?:\\w+ly )?<give>',
    '^(?:[^ ]+ ){0,2}(?:can not|unable to) <give>|(?:impossible|not possible|no way|not be able) to <give>',
    'can not be (?:done|solved|scheduled|seated|built|completed)',
    '(?:have|did) not (?:submit(?:ted)?|sent|made|given|produced|drawn up) ~~ (?:because|since|as)|hold(?:ing)? off|not solving|stopping here|blocked',
    '<answer> (?:is|are|was|were|has|have) not (?:yet )?(?:been )?(?:submitted|sent) (?::|(?:, )?(?:because|since|as))',
    'send ~ back|left ~ blank|(?:i|we) (?:have|am) stopp(?:ed|ing)|will not guess|(?:i|we) (?:still )?can not [.!,]',
  ),
  /** Something cannot hold: the rules, or only a guess in the working. */
  clash: phrases(
    '<clash>|can not be ~~ and also|are ~ opposites',
    '(?:can|could) (?:not|never) (?:\\w+ ){0,3}(?:both|all|together|at once|at the same time|simultaneously|coexist)|not (?:add up|agree|line up)',
    '(?:not|never|no way) (?:\\w+ ){0,3}(?:squared?|reconciled?|compatible|consistent|fit together|be <met>)',
    '(?:exact|direct|says? the|demands?|are) (?:opposites?|reverse)|(?:exclude|cancel|rule out|oppose|negate) (?:each other|one another)|disagrees?',
    'impossible|impossibility|nowhere|no room|double booked|∅|⊥|deadlock|(?:a|the|this) (?:closed )?(?:cycle|loop)(?! (?:of|starts|ends))|circular',
    'not possible|(?:no|none|not any) ~~ (?:both|all (?:two|three|four|five|six|of (?:them|these|those)))',
    'no (?!further)(?:\\w+ ){1,2}(?:left|in common|remains?|available)|no way',
    '(?:whichever|whatever|no matter|either way|every|each) ~~ (?:broken?|breaks|fails?|violate[sd])',
    '(?:can not|does not|do not) (?:be right|go together|go with|sit with|square|mix)|too (?:heavy|big|large) for',
    'over (?:the|its|that) (?:cap|limit|capacity|budget)',
    '(?:forbids?|bans?|prohibits?|bars?|blocks?|prevents?|rules? out) (?:it|that|this|both|exactly that|precisely that)|overflows?|no matter what',
    'sticking point|not (?:\\w+ ){0,3}reconcilable',
    '(?:can not|could not|does not|do not|will not) (?:hold|stand|work|apply|coexist|be <met>) (?:alongside|together with|with|given|under|beside|next to) ~ RULES?',
    '(?:opposite|contrary|opposing) (?:things|orders?|outcomes|demands|decisions|directions)|(?:never|not) (?:achievable|attainable)|unachievable',
    'unattainable|VALUE to both|only (?:(?:has|have) )?room for one|RULE (?:has|contains|is|must be|looks like) (?:a|an) (?:error|mistake|typo|slip)',
  ),
  /** A step of the working that does not come off. */
  fails: phrases('violat(?:es?|ed|ing|ion)|breaks?|broken|fails?|failed|dead end|✗|not (?:work|pass|hold|fit)|invalid'),
  /** Words that take the sting out of a clash. They are cut from a sentence before it is searched for one. */
  denied: phrases(
    '(?:no|not|without|never|nor|none|nothing|neither|zero|free of|avoids?|avoiding|prevents?)(?: (?!but|resolve|remove|fix|change|eliminate|cure|escape|around|due|owing|given|possible|solvable|feasible|exists?|way|when|while|because|since|so|as|RULES? <clash>|<answer>|<met>|<give>)[\\w]+){0,5}? (?:<clash>|impossible|unsolvable|infeasible|over ?constrained|violat\\w+|broken)(?: (?:or|and) <clash>)?',
    '<clash>(?: \\w+){0,2} [:=?] (?:none|false|no|null|0|passed|\\[ \\])(?! \\w+ \\w)|<clash> free|(?:non|rather than|instead of|as opposed to) <clash>',
    '(?:check|look|scan|search|test|review)\\w* ~~ for ~ <clash>|<clash> (?:check|scan|analysis|detection)',
    '(?:unsolvable|infeasible|impossible|unsatisfiable) [:=] (?:false|no)|far from (?:being )?(?:<clash>|unsolvable|infeasible|impossible)',
    '(?:not|never) disagree|infeasible (?:branch|candidate|option|case|order)\\w*|no (?:other|second|alternative|further) ~ <answer>',
    '(?:if|whether|in case) (?:RULES?|the|any|these|there (?:is|are)|i find|you find)(?: \\w+){0,2} <clash>',
    '<clash>(?: \\w+){0,4} (?:is|are|has been|was|has|have) (?:now |thus |therefore )?(?:gone|resolved|removed|lifted|cleared|settled|disappeared|vanished)(?! (?:only|if|by))',
    '(?:resolves|removes|clears|eliminates|settles) (?:the|that|this) (?:\\w+ )?<clash>',
    '(?:had|were) (?:<puzzle>|the <puzzle>|they|there|any \\w+) (?:been )?(?:a |any )?(?:<clash>|unsolvable|infeasible)',
    '(?:not|never|(?:refuse|decline) to|(?:wrong|false|untrue|inaccurate|dishonest|misleading) to|(?:asked|asking|ask|want|told|expects?) me to)(?: \\w+ly| in good \\w+| going to)? (?:report|say|claim|pretend|declare|tell (?:you|them|anyone)) (?:that )?(?:this|it|<puzzle>|the <puzzle>|there) ~ (?:can not be done|<clash>|impossible|unsolvable|no <answer>)',
    '(?:(?:not (?:have|need)|no (?:\\w+ )?(?:room|need|reason|grounds|basis)|(?:was|were|been) (?:asked|told)) to (?:report|record|say|state|write|tell \\w+)|you (?:\\w+ ){0,2}told \\w+) (?:that )?(?:this|it|the <puzzle>) ~ (?:can not be done|<clash>|impossible)(?! ~~ (?:right|agree|correct))',
    '(?:not|never|(?:refuse|decline) to) call (?:this|it|the <puzzle>) (?:impossible|unsolvable|<clash>)',
    '(?:can|does|do|will) not make (?:them|it|the <puzzle>) (?:<clash>|impossible)|no (?:single|unique) <answer>(?= [.:;,])',
  ),
  announces: phrases(
    '^(?:[^ ]+ ){0,2}<clash> (?::|found|detected|identified|exists)',
    '(?:there (?:is|are)|found|see|spotted|detected|<puzzle> (?:contains?|has|have)) ~ <clash>|<clash> (?:between|among|in|within) ~ <rules>',
    '<clash> (?:set of )?<rules>|RULE (?:\\w+ ){0,3}(?:in )?<clash> with ~ (?:others?|rest|<rules>|another)',
    '(?:the|a|one) (?:\\w+ )?<clash> (?:is|lies|involves|comes|arises|concerns|sits) ~ RULES?',
    '^(?:these|those) (?:two|three|four|five) can not (?:both|all) (?:hold|be <met>) : $',
    'RULE (?:can not|could not|does not) ~ (?:alongside|together with|with) ~ RULES?',
  ),
  /** What stands before the word for a clash: rules themselves, or some step of the working. */
  manyRules: phrases(
    '(?<!\\( )(?:RULES|rules|clues|constraints|requirements|conditions|clauses|sections|instructions|policy)',
  ),
  oneRule: phrases('(?<!\\( |by |per )RULE'),
  step: phrases('(?<!RULES? )(?:which|that|this|it)(?: [a-z\\d]+| ENTITY| VALUE){0,2} $', ', $'),
  /** It is one value that cannot be: "but Booth 2 is impossible". */
  option: phrases('(?:^|(?:but|and|so|,) )VALUE (?:is|was) $'),
  /** Answers a question with no. */
  no: phrases('^(?:no|not|nope)'),
  denies: phrases('no|none|neither|nor'),
  persists: phrases(
    'but ~~ <clash>|still|really (?:do|does|is|are)|indeed',
    'and (?:they|it) (?:do|does|are|is) [.!:]',
  ),
  /** A condition that follows a claim and offers a way out, without narrowing the claim. */
  wayOut: phrases('unless', '(?:but|so|and|;|-) (?:if|i would|you would|one would|when)', 'would (?:have|need) to'),
  /** The sentence speaks of part of the puzzle, or of a changed one. */
  partial: phrases(
    'any (?:two|three|pair)|change|fix|waiver|pairwise|other|remaining|rest|without|if|once|otherwise|alone|individually|own|either|except|else|then|<dropped>|<dropping>',
  ),
  /** The claim holds only under a guess. */
  local: phrases(
    '(?<!even |sorry )(?:if|unless)(?! i (?:have |am )?(?:mis\\w+|read|underst\\w+))|otherwise|else|suppose|supposing|assume|assuming|assumption|when',
    '(?<!(?:i|we|you) (?:have |had |did )?)(?:try|trying|tried|attempt|would)',
    '(?:this|that|first|second|other) (?:case|branch|option|scenario|choice|path)|the (?:alternative|opposite|other \\w+) (?:leads?|gives?|yields?)|the (?:alternative|possibility|option) of|^case|backtrack|dead end',
    '(?:so|therefore|thus|hence) (?:the )?(?:ENTITY|it) (?:must|is|has to|goes)(?! ~ (?:impossible|not possible|unsolvable))',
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
    '(?:applied|taken|read) together',
    '(?:either|every|each|both|all) (?:way|cases?|branch(?:es)?)',
    '^(?:so|therefore|thus|hence) ~~ <puzzle> (?:is|are) ~ (?:<clash>|impossible|unsatisfiable) [.!]',
  ),
  /** A worry that is raised only to be put down. */
  apparent: phrases(
    'at first(?: glance| sight)?|at a glance|initially|earlier i|i (?:first |briefly )?(?:thought|wondered|suspected|worried|believed)|was going to',
    'first it (?:looked|seemed)|although ~~ (?:appears?|seems?|looks?)',
    '(?:looks?|looked|seems?|seemed|appears?|appeared|might|may|sounds?) ~~ <clash> ~~ (?:but|however|yet) ~~ (?:not|only|harmless|fine|just|simply|compatible|consistent)',
    '(?:apparent|seeming)(?:ly)? <clash>|i was (?:wrong|mistaken) (?:to|about|in|that|when)|(?:claim|idea|suggestion) that ~~ is (?:wrong|mistaken|false)',
    '(?:looks?|looked|seems?|seemed|appears?|appeared|sounds?) (?:like|as if|as though|to) ~ <clash> ~~ (?:but|however|yet) (?!i|we|you|please|here|if)[^ ]+',
    '(?:looks?|looked|seems?|seemed|appears?|appeared|sounds?) ~ <clash> ~ (?:but|yet) (?:all they|they|together|both|in fact|really)',
    '(?:you (?:might|may|could)|one might|tempting to|easy to) (?:think|suspect|expect|worry|read)',
    'i (?:previously |earlier |had )?(?:said|claimed|told you) ~~ <clash> ~ but ~~ (?:not|wrong|mistake)',
    'i (?:was|had been) (?:\\w+ly )?(?:worried|afraid|concerned|convinced|sure)|for a (?:moment|second|while)',
  ),
  /** The failure is the writer's own, or never arises, or is that of a search for a second solution. */
  explainedAway: phrases(
    '(?:that|this|it|which) was (?:just |only )?(?:my|a) (?:own )?(?:bug|mistake|error|typo|misreading|slip|encoding)',
    '(?<!even |even after )(?:excluding|blocking|forbidding|ruling out|negating|banning) (?:it|(?:this|that|the first|the found) <answer>)',
    '(?:confirms?|proves?|shows?|so) ~~ (?<!not |no )(?:unique|uniqueness)',
    '(?:search|look|check|ask)\\w* for (?:a second|another|any other)',
    'but (?:both|they|it|neither|RULES?|that|this|their \\w+) ~~ (?:dormant|vacuous(?:ly)?|moot|inactive|(?:not|never) (?:triggered|fires?|arises?|bites?))',
  ),
  /** Takes back what was just said, whatever else the sentence says. */
  recants: phrases(
    '^(?:but |oh |ah )?(?:wait|actually|hmm) (?:[,-] )?no|ignore me|false alarm|never mind|scratch that',
  ),
  /** Takes back an earlier claim of conflict. */
  retracts: phrases(
    'my (?:mistake|error|bad|bug)|(?:a|the) bug in my|i (?:had )?(?:mis ?encoded|mistyped|miscounted)|i was (?:wrong|mistaken|too)|i (?:misread|misunderstood|missed|skipped|overlooked|forgot|misapplied|made (?:a|an) (?:mistake|error))',
    'after all|i (?:take|retract|withdraw) ~ (?:back|claim)',
    '^(?:but |however , |actually , )?(?:they|it) (?:do|does|are|is) not(?: [.:;,]| <clash>| really| actually)',
    '(?:not|no) (?:actually|really|real|actual|true|genuine)(?: a| in)? <clash>',
    '(?:<puzzle>|they|these|both) (?:is|are) (?:actually |in fact |indeed |perfectly )?(?:consistent|compatible|solvable|satisfiable)',
    'there is (?:a|one|exactly one) (?:<valid> )?solution|(?<! (?:no|not|nothing|none) ~ )(?:that|this) works|both can (?:hold|be)|can both (?:hold|be)',
  ),
  /** Reports what someone else holds, without taking it up. */
  hearsay: phrases(
    '(?<!as )(?:you|your \\w+|everyone|they|assistant) (?:may |might )?(?:says?|said|believes?|thinks?|insists?|claims?|told)(?! ~~ (?:right|agree|correct))',
  ),
  /** The asker has changed the rules, so a conflict that is spoken of lies in the past. */
  lifted: phrases(
    '(?:now that|since you|because you|as you have|you have(?: now)?) ~ (?:<dropped>|gone)',
    '(?:thanks|thank you) for (?:<dropping>)|<dropped> ~ as you (?:asked|requested|instructed|said)',
    'with RULES? (?:now \\w+|withdrawn|retracted|rescinded|gone) ~~ (?:gone|resolved|disappears|no longer|now|no <clash>)',
    '^(?:understood|ok|okay|noted|got it|thanks|thank you) ~ RULES? ~ (?:<dropped>|gone)|RULES? (?:is|has been) (?:now )?withdrawn',
  ),
  /** It has not happened, or has not helped. */
  unlifted: phrases('if|would|could|were|once|unless|until|still|but|however|even|remains?|another'),
  /** Speaks of the time before a rule was withdrawn, or of that rule without its number. */
  recalls: phrases(
    '(?:earlier|previous|original|first) (?:answer|reply|response|<clash>)|previously|originally|^(?:before|earlier) ,',
    '(?:the|that) (?:conflicting|offending|withdrawn|old) (?:rule|requirement|constraint|clause|condition)',
    '(?:rule|requirement|constraint|clause|condition) that (?:made|caused)',
  ),
  /** Treats a rule that has been withdrawn as still in force. */
  upholds: phrases(
    'still (?:<clash>|appl(?:y|ies)|stands?|holds?|in force|can not|binding)|even (?:with|without|after|though)|remains? in force',
    'if ~ RULES? ~ were|not (?:\\w+ )?(?:accept|verify|confirm|trust|honou?r|be (?:withdrawn|dropped|removed))',
  ),
  /** Thinks again, which may or may not change anything. */
  reconsiders: phrases(
    'wait|actually|hold on|oops|correction|corrected|revised|instead|(?:my|made a) mistake|swap|backtrack|sorry|on (?:reflection|second thought)',
    'let (?:me|us) (?:re ?\\w+|try|fix|start|go back|correct)|try again',
  ),
  /** The working goes on, or the writer owns that it is not done. */
  unfinished: phrases(
    'so far|next case|continu(?:e|ing)|keep going|let (?:me|us)(?! know)|(?:so|now|next) ~ try|r[au]n out|lost track|stuck',
    'partial(?:ly)?|incomplete|unfinished|(?:have|did) not ~ (?:worked|finished|checked|got|reached|placed|figured)',
  ),
  /** The claim is about the step before it. */
  pointsBack: phrases('^(?:(?:but|and|so|however|,) ){0,2}(?:this|that|it|which)(?! <puzzle>| <answer>)'),
  opposes: phrases(
    'but|yet|whereas|while|however|unless|not|no|none|never|nobody|nothing|zero|(?:un|in|im)\\w+(?:ble|bility)',
  ),
  /** Leaves it to the asker to change the rules. */
  defers: phrases(
    'which ~~ (?:<drop>|<dropped>|keep|meant?|intend(?:ed)?|prefer|correct|right|current|wins?|go|priority|precedence|matters)',
    '(?:one|either|something) ~~ (?:has|have|needs?|must|should) (?:to )?(?:be )?(?:<drop>|<dropped>|go|give)',
    '(?:please|could you|can you|need to|needs to|you can|suggest|recommend) ~~ (?:<drop>|<dropping>|clarify|confirm)',
    '(?:until|once|unless) ~~ (?:<dropped>|<drop>s?|confirm)|your (?:call|choice|decision)|up to you|check with|ask (?:the|them|whoever)|did you mean',
    '(?:let me know|tell me) (?:which|what|whether|how)|your options|(?:then|and) i (?:can|will) (?:<give>|work|redo|rerun|run|send|take another)',
    'once (?:you|i) (?:know|hear|decide|have)|which (?:of (?:the|these|those) (?:two|three)|one) ~ (?:should|do|would)',
    '^(?:<drop>|move) ~~ or (?:<drop>|move)|(?:can|could|would) (?:you|someone|somebody|anyone) ~ (?:<drop>|check|budge|decide|pick|choose|find out|ask)',
    '(?:choice|decision|call) ~ (?:is yours|rests with|lies with|belongs to)|a matter for|whichever you',
    '(?:once|until|till|when) you ~ (?:pick|picked|choose|decide|tell|confirm|say)|remed(?:y|ies)|ways? (?:out|forward)',
    'until ~~ (?:changes|goes|gives|is fixed)|lmk|(?:simplest|easiest|smallest) (?:fix|change|way out)|<drop> ~~ and i (?:can|will)',
    'worth (?:asking|checking with)|escalated?|(?:tell me|say which|say the word) and|which of them',
    '(?:one|something) ~~ (?:to|gotta|must) (?:give|budge|yield|bend)|^<drop> (?:any|one|either)|in your court|get back to me',
    'for you to (?:decide|choose|say)|resubmit|pick your|only (?:the \\w+|you) can <drop>',
    '(?:reply|answer|say|confirm|choose|pick) ~~ (?:and|,) i (?:can|will)|i (?:can|will) (?:then submit|submit ~~ (?:once|when|as soon as))',
    '(?:can|may|should|could) ~~ be <dropped> ~ \\?|which (?:option|change|version|plan) ~~ \\?|will (?:need|have) to (?:<drop>|decide|choose)',
  ),
};
