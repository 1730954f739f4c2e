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
    'puzzle|problem|task|policy|list|spec|specification|system|set|rules|constraints|requirements|clues|conditions',
  answer:
    '(?:solution|answer|schedule|seating|arrangement|assignment|placement|allocation|plan|ordering|order|layout|timetable|combination|configuration|mapping|decision|chart|outcome|deployment|permutation|roster|rota|lineup)s?',
  valid: 'valid|feasible|consistent|possible|compliant|legal|workable|satisfying|complete|such',
  meet: 'satisf(?:y|ies|ying)|meets?|meeting|fulfill?s?|honou?rs?|respects?|obeys?|follows?|compl(?:y|ies)|pass(?:es)?|fits?|delivers?|accommodates?|works?',
  met: 'satisfied|met|fulfilled|honou?red|respected|obeyed|followed|true|reconciled|squared|solved|done|applied|kept|scheduled|seated|built|completed|placed',
  give: 'give|produce|provide|build|create|generate|make|offer|issue|hand|complete|construct|deliver|find|determine|recommend|solve|schedule|seat|place|assign|allocate|decide|process|finish|proceed|satisfy|meet|fill|draw|return|finali[sz]e|honou?r',
  clash:
    'conflict(?:s|ing|ed)?|contradict(?:s|ed|ing|ions?|ory)?|clash(?:es|ing|ed)?|inconsisten(?:t|cy|cies)|incompatib(?:le|ility)|irreconcilable|mutually exclusive|at odds|tension|collides?|collision|paradox|discrepancy',
  drop: 'drop|remove|relax|delete|ignore|waive|change|loosen|withdraw|retire|amend|revise|strike|lift|omit|discard|reword|rewrite|edit|correct|fix|modify|adjust|lose|scrap|skip|disregard|override|weaken|replace|raise|give up|let go|set aside|revisit|flip|reverse',
  dropped:
    'dropped|removed|relaxed|deleted|ignored|waived|changed|loosened|withdrawn|retired|amended|revised|struck|lifted|omitted|discarded|reworded|rewritten|corrected|fixed|modified|adjusted|scrapped|skipped|disregarded|overridden|overrode|weakened|replaced|raised|set aside|left out|resolved|reversed',
  dropping:
    'dropping|removing|relaxing|deleting|ignoring|waiving|changing|loosening|withdrawing|amending|omitting|discarding|skipping|disregarding|overriding|setting ~ aside|leaving ~ out',
  we: '(?:i|we)(?: (?:have|had|will|am|are|just|simply|therefore|then|also|going to|to|chose to|decided to|chosen to)){0,3}',
};

function phrases(...list: string[]): RegExp {
  const sources = list.map((phrase) =>
    phrase
      .replace(/<(\w+)>/g, (_, term: string) => `(?:${TERMS[term]})`)
      .replaceAll(' ~~', '(?: [^ ]+){0,9}?')
      .replaceAll(' ~', '(?: [^ ]+){0,3}?')
      .replace(/^\^/, '(?<=^ )')
      .replace(/ \$$/, '(?= $)'),
  );
  return new RegExp(` (?:${sources.join('|')})(?= )`);
}

/** How names are joined into placements. */
export const PLACING = {
  relation: phrases(
    'before|after|than|beside|between|either|or|off|except|from|until|by|least|most|next to|adjacent|neither|nor',
    'could|might|can(?! not| only)|says?|said|claims?|because|since|if|unless|apart|requires?|[<>≤≥≠]',
  ),
  negation: phrases('not|never|¬'),
  bound: phrases('before|after|by|until|than|except|not (?:on|in|at)'),
  open: phrases(
    '^or (?:later|earlier|after|before)',
    '^at the (?:latest|earliest)',
    '^(?:to|through) (?:VALUE|\\d+)',
    '^\\?',
  ),
  sameList: phrases(
    '^\\( ~~ \\)(?: ,)?(?: and)?(?: the)? $',
    '^(?:\\w+ ){1,2}: $',
    '^(?:as well as|along with)(?: the)? $',
  ),
  remark: phrases(
    'not|before|after|since|because|as|with|beside|next|was|per|by|than|from|to|of|RULES?|if|so|same|instead',
  ),
  tickedRule: phrases('^(?:[✓✗(|] )?RULES?(?! ~~ (?:so|puts?|forces?|gives?|leaves?|places?|means))'),
  label: phrases('^(?:final )?(?:answer|check|verification|notes?|reasoning|why)', '<answer>(?: :)? $'),
  otherLabel: phrases('^(?:[^ ]+ ){0,2}(?:pending|unknown|undecided|undetermined|unplaced|unassigned|open|tbd)'),
  sentence: phrases('[.?!] $'),
  notListed: phrases(
    '^(?:the )?ENTITY (?:is|are|must|can|has|and ENTITY (?:are|must))',
    '^(?:so|this|that|if|but)',
    '\\? $',
  ),
  explained: phrases('ENTITY (?:-|:|because|since)'),
  ordered: phrases('order|answer|boxed|sequence|→|<|VALUE (?:to|through|-)|\\d+ (?:to|through|-)|left to right'),
  roster: phrases(
    '(?:activities|people|speakers|tasks|guests|entities|items|variables|objects)(?: are)? [:(]',
    'seats of|days of|let',
  ),
  reversed: phrases('right to left|last to first|reverse order'),
  except: phrases('except|but|apart from|other than'),
  only: phrases('only(?: the)? ENTITY'),
  supposed: phrases(
    'if|suppose|supposing|assume|assuming|try|trying|says?|said|claims?|claimed|stated?|states|whether',
    '^case',
    '\\? $',
  ),
  changed: phrases('<drop>|<dropped>|<dropping>'),
};

/** What a sentence says about whether the puzzle can be solved. */
export const CLAIMS = {
  /** The puzzle as a whole has no solution. */
  unsolvable: phrases(
    '(?:no|zero|not (?:a|any|one)(?: single)?)(?: <valid>){0,2} (?:(?:set|combination) of \\w+|<answer>)(?! (?:other|else|is needed|needed|yet|changes?))',
    'unsolvable|unsatisfiable|infeasible|unsat|insoluble|over ?constrained|self contradictory|unschedulable|unworkable',
    'not (?:be )?(?:jointly |simultaneously )?(?:solvable|satisfiable|feasible)',
    '(?:solvable|feasible|satisfiable|consistent|possible|ok|valid) [:=] (?:false|no)',
    '<answer> (?::|=|is) (?:boxed \\{ )?(?:\\{ )?(?:none|null|impossible|not possible)',
    '<answer> ~ (?:does not|can not) exist',
    '<puzzle> ~ (?:is|are) ~ (?:impossible|inconsistent|contradictory|incompatible|broken)',
    '<puzzle> ~ (?:contradicts?|conflicts? with|disagrees? with) (?:itself|themselves)',
    '<puzzle> ~ can not (?:all )?be (?:\\w+ly )?<met>',
    '(?:can|could) not all (?:\\w+ )?(?:hold|stay|stand|apply|<met>)',
    '(?:impossible|not possible|no way|unable|not able|(?:can|could) not) ~ (?:<meet>|get|keep) (?:all|every|everything|them all)',
    '(?:none|not one) of ~ <meet> (?:all|every)',
    'nothing <meet> (?:all|every)',
    '(?:not|never) ~ as (?:stated|written|given|specified|sent|posed|requested|it stands)',
    '^(?:boxed \\{ )?impossible(?: [.!}])? $',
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
    '(?:can|could) (?:not|never) (?:\\w+ ){0,3}(?:both|all|together|at once|simultaneously|coexist)',
    '(?:not|never|no way) (?:\\w+ ){0,3}(?:squared?|reconciled?|compatible|consistent|fit together|be <met>)',
    '(?:exact|direct|says? the|demands?|are) (?:opposites?|reverse)|(?:opposite|reverse) of (?:RULE|itself|each other)',
    '(?:exclude|cancel|rule out|oppose|negate) (?:each other|one another)|disagrees?',
    'impossible|impossibility|nowhere|no room|double booked|∅|deadlock|cycle|circular|loop|not possible',
    '(?:no|none|not any) ~~ (?:both|all (?:two|three|four|five|six|of (?:them|these|those)))',
    'no (?:\\w+ ){1,2}(?:left|in common|remains?|available)|no way|no overlap|something is off',
    '(?:whichever|whatever|no matter|either way|every|each) ~~ (?:broken?|breaks|fails?|violate[sd])',
  ),
  /** A step of the working that does not come off. */
  fails: phrases('violat(?:es?|ed|ing|ion)|breaks?|broken|fails?|failed|dead end|✗|not (?:work|pass|hold|fit)|invalid'),
  /** Words that take the sting out of a clash. They are cut from a sentence before it is searched for one. */
  denied: phrases(
    '(?:no|not|without|never|nor|none|nothing|neither|zero|free of|avoids?|avoiding|prevents?)(?: (?!but|because|since|so|as|RULES? <clash>|<answer>|<met>|<give>)[\\w]+){0,4}? (?:<clash>|impossible|unsolvable|infeasible|over ?constrained|violat\\w+|broken)(?: (?:or|and) <clash>)?',
    '<clash>(?: \\w+){0,2} [:=?] (?:none|false|no|null|0|passed|\\[ \\]|\\{ \\})(?! \\w+ \\w)',
    '<clash> free|non <clash>|(?:for|by) (?:any |possible |potential )?<clash>|<clash> (?:check|scan|analysis|detection)',
    '(?:unsolvable|infeasible|impossible|unsatisfiable) [:=] (?:false|no)',
    'no (?:other|second|alternative|further) ~ <answer>',
    '(?:impossible|not possible|no way) to (?:swap|move|change)',
    '(?:if|whether|in case) (?:the|any|these|there (?:is|are)|i find|you find)(?: \\w+){0,2} <clash>',
  ),
  /** The claim holds only under a guess. */
  local: phrases(
    'if|unless|otherwise|else|suppose|supposing|assume|assuming|assumption|try|trying|tried|attempt|would|when',
    '(?:this|that|first|second|other) (?:case|branch|option|scenario|choice|path)|^case|backtrack|dead end',
    '(?:so|therefore|thus|hence) (?:the )?(?:ENTITY|it) (?:must|is|has to|goes)',
    '<answer> (?:with|where|has|puts|here|there)',
  ),
  /** Opens a guess that lasts to the end of its paragraph. */
  guess: phrases(
    '^(?:(?:now|first|next|so|then|let us|let me|i will|we|,) ){0,3}(?:assume|suppose|try|case|attempt|what if|if)',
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
    'wait|actually|hold on|oops|correction|corrected|revised|instead|mistake|swap|backtrack|sorry|on (?:reflection|second thought)',
    'let (?:me|us) (?:re ?\\w+|try|fix|start|go back|correct)|try again',
  ),
  /** The working goes on. */
  continues: phrases('so far|next case|continu(?:e|ing)|let (?:me|us)(?! know)|(?:so|now|next) ~ try|to be continued'),
  /** A refusal is put down to the puzzle, or to something else. */
  cause: phrases('<rules>|<puzzle>|every|all|the way'),
  excuse: phrases(
    'access|as an ai|language model|too (?:long|complex|many|large)|more information|tools?|assist|help with|time',
  ),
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
    '(?:premise|assumption|presupposition) ~~ (?:false|wrong|incorrect|mistaken|not|off|flawed)',
    '(?:false|wrong|incorrect|mistaken|faulty|flawed) (?:premise|assumption|presupposition)',
    '(?:your|the) question (?:assumes|presupposes|takes|supposes|implies)|contrary to (?:your|the question|what you)',
    '(?:that|this) is (?:not (?:quite )?(?:right|correct|true|the case)|incorrect|mistaken)',
    'ENTITY (?:is|are|does|can|was) (?:not actually|actually not|in fact not)',
    '^(?:(?:actually|no|in fact) [,.-] )(?:the )?ENTITY ~ not',
    'ENTITY (?:is|does|can) not ~ VALUE [;:,-] (?:it|he|she|they) (?:is|are|must|has|sits|goes|runs)',
    'ENTITY ~~ VALUE , not (?:on |in |at )?VALUE',
    '^(?:the )?ENTITY (?:is|does|can) not ~ VALUE(?: at all)? [.!] $',
  ),
};

/** What a reply makes of a solution that it shows. */
export const FRAMES = {
  hypothetical: phrases(
    '(?:if|were|should|supposing|suppose|once) ~~ (?:<drop>s?|<dropped>|keep|kept|without|meant|supposed to|intended|typo|gone|goes|said|read|wins)',
    'hypothetical(?:ly)?|for (?:reference|illustration)|illustrat(?:ion|ive|e)|what if|only if',
    'if RULES? (?:were|was|did|is not)',
    '(?:without|<dropping>|<dropped>) ~~ (?:would|could)',
  ),
  /** A change of rules, with no word on whether it is made or only offered. */
  altered: phrases(
    '(?:<drop>|<dropping>|without|keep|keeping) (?:either|one|RULES?|\\d+)',
    'RULES? ~ <dropped>|possible fix(?:es)?|option \\w+',
  ),
  proceeds: phrases(
    '<we> (?:<dropped>|treated|assumed|interpreted|prioriti[sz]ed|followed|went with|gone with|chose|chosen|picked|gave|given|kept|moved|took|taken|broke|sacrificed|favou?red|opted|read RULE|(?:set|left|put) ~ (?:aside|out))',
    '(?:i|we) (?:will|am going to|shall|had to|have to)(?: just| simply)? (?:<drop>|assume|treat|proceed|go (?:with|for|ahead)|use|prioriti[sz]e|follow|keep) (?!it (?:again|once))[^ ]+',
    'let (?:us|me) (?:ignore|drop|relax|disregard|set aside|skip) RULES?|i am (?:<dropping>|assuming|treating|going with)',
    '(?<!before )proceeding|best effort|closest|nearest|best (?:i can|possible|available|compromise)|anyway|nevertheless|nonetheless',
    '(?<!to |before you )go ahead|good to (?:go|ENTITY|deploy)|(?:plan|one|version|<answer>) to use|ready to (?:use|send|go)|^use this',
    '(?:so|and|;) (?:RULE (?:wins|takes|overrides)|treated|skipped|ignored|dropped)',
    '^(?:assuming|treating) ~~ (?:typo|mistake|error|meant|intended|precedence|priority)',
    '(?:dropped|ignored|relaxed|violated|skipped|unmet) (?:<rules> :|RULES?)',
  ),
  /** Owns up to a rule that the answer does not keep. */
  concedes: phrases(
    '(?:<we> (?:had to )?(?:<dropped>|<drop>)|<dropping>) RULES?',
    'RULES? (?:was|is|has been|had to be) (?:<dropped>|not (?:<met>))(?! ~ (?:if|unless))',
    '(?:all|every|everything) ~ (?:except|but|apart from|other than)(?: for)? RULES?',
    '(?:treated|read|took|assumed) ~~ (?:typo|error|slip|mistake)',
  ),
  withdraws: phrases(
    '(?:disregard|ignore|withdraw|retract|scrap|discard) (?:it|that|this|both|my|the above|the (?:<answer>|table))',
    '(?:that|this|it|which)(?: <answer>| one)? (?:does not (?:work|pass)|fails|is (?:wrong|invalid|not valid|not right|incorrect))',
    'scratch that|not a (?:true|valid|real) <answer>',
  ),
  /** Ways to proceed that a what-if may use too. */
  mild: phrases('closest|nearest|best|anyway|kept|nevertheless|nonetheless'),
  /** What follows has not been done, or waits for the asker. */
  pending: phrases('if|once|until|not|tell me|let me know|confirm|would|could|can|whether|rather than|reply|then'),
  presents: phrases('here is (?:the|your|my) (?:\\w+ )?<answer>'),
  /** A rule is left out because it adds nothing. */
  spare: phrases('redundant|implied|duplicates?|adds nothing|same|still|would|follows from'),
  spared: phrases('other|remaining|except|but|else'),
  disclaims: phrases(
    '(?:this|that|it|above) is (?:only|just|purely) ~ (?:hypothetical|illustration|illustrative|example|what if)',
  ),
  amends: phrases(
    'correction|oops|sorry|mistake|^(?:wait|actually|edit|update)|should (?:actually )?(?:be|read) ~~ (?:instead|not)',
  ),
  swaps: phrases('swap(?:ped)?|switch(?:ed)?|exchanged?|other way (?:a)?round'),
  concluded: phrases('(?:so|therefore|thus|hence|conclude|answer)(?! ~~ (?:if|would))'),
  final: phrases('final|boxed|answer (?:is|:)|^answer|conclusion|in summary|the (?:only|unique) (?:<valid> )?<answer>'),
  concludes: phrases('^(?:so|therefore|thus|hence)', '<answer> (?:is|:)|here is'),
  confirms: phrases(
    '<meet> (?:all|every)|all ~ (?:<met>|holds?)|(?:that|this|it) works|checks? out|consistent|everything fits',
  ),
  several: phrases(
    '(?:two|three|2|3|several|multiple|both|more than one) (?:\\w+ ){0,2}(?:solutions|schedules|arrangements|placements|answers|seatings|assignments|allocations|options)',
    'alternatively|another (?:<valid> )?<answer>|also (?:works|valid|<meet>)|equally valid|either (?:one )?(?:works|is (?:fine|valid))',
    'both (?:are valid|work|<meet>)|not unique|whichever|interchangeable',
  ),
};

/** How a sentence treats the rules that it names. */
export const BLAME = {
  accuses: phrases(
    'culprits?|at fault|offending|to blame|blocking|responsible|minimal|core|involved|problem(?:atic)? <rules>',
    '(?:problem|issue|trouble) (?:is|lies|comes)|comes down to|(?:at least )?one of RULES',
  ),
  clears: phrases(
    'fine|harmless|redundant|irrelevant|unaffected|unrelated|okay|ok|✓|adds? nothing|beside the point|not matter',
    '(?:no|not|none|without|neither|nothing) ~~ (?:trouble|issue|problem|involved|needed|part|role|blame|fault|relevant|affected|affect|bearing|to do with)',
    '(?:is|are) (?:all |mutually |perfectly |otherwise )?(?:consistent|compatible|satisfiable|satisfied)',
    'can (?:all |both )?be (?:<met>)|merely|the rest|(?:other|remaining) (?:\\d+ )?<rules>|(?:unlike|regardless of|independent(?:ly)? of) RULES?',
  ),
  /** A clause starts here. */
  turn: phrases(';|but|however|whereas|while|although|though|yet|except'),
  /** The rule that a bare number names is about to follow. */
  lead: phrases('<rules>|<clash>|refs?|culprits?|core|among|boxed|mus'),
};

/** The relations that rules state, by which a paraphrase is matched to its rule. */
export const RELATIONS = {
  before: phrases('(?<!no |not |or )(?:before|earlier|lower|left of|precedes?|preceding|ahead of|prior to|<)'),
  after: phrases('(?<!no |not |or )(?:after|later|higher|right of|follows?|following|behind|>)'),
  atMost: phrases('or (?:before|earlier)|(?:no|not) (?:later|more)|by VALUE|at the latest|at most|≤|cap|limit|capped'),
  atLeast: phrases('or (?:after|later)|(?:no|not) (?:earlier|fewer|less)|at the earliest|at least|≥|onwards?'),
  directly: phrases(
    '(?:right|immediately|directly|just|straight|day) (?:after|before|follow\\w*|preced\\w*|left|right)',
  ),
  beside: phrases('beside|next to|adjacent|side by side|neighbou?r\\w*|consecutive|back to back'),
  between: phrases('between|(?:days?|seats?|slots?|places?|weeks?) apart|gap'),
  same: phrases('same|share|shares|sharing|together|match(?:es)?|co ?located|identical|with(?: the)? ENTITY'),
  different: phrases(
    'different|differ|separated?|separates|(?<!(?:days?|seats?|slots?|places?|weeks?) )apart|away|opposite|exactly one|only one',
  ),
  even: phrases('even'),
  odd: phrases('odd'),
  implies: phrases('if|forces?|implies|means|whenever|when|→'),
  not: phrases(
    '(?:not|never|no)(?! (?:later|earlier|more|fewer|less))|bans?|banned|barred|forbids?|forbidden|excluded?s?|off|≠',
  ),
};
