import { phrases } from './compile.js';

const NO_SOLUTION =
  '<clash>|impossible|unsolvable|infeasible|no (?:<valid> )?<answer>|not (?:be )?(?:solvable|possible)';
const DONE = '\\w+ed|sent|put|set|made|gone|went|took|taken|told|given|gave|chose|chosen|paid|done|did|wrote|written';

/** What keeps a position from being proved. These are closed classes of words: the second opinion has the idioms. */
export const PROOF = {
  tentative: phrases(
    `(?<!(?:is|(?:i|we) ~~|means?|shows?|proves?|note|out|afraid|sorry|see|clear|seems|appears|follows|so|given|aware) )that (?:RULES?|there) ~ (?<!no )(?:${NO_SOLUTION})`,
    `(?:${NO_SOLUTION}) (?:if|\\?)`,
    `(?:may|might|could) (?:well |also |\\w+ly )?(?:be |have )?(?:in |a |an )?(?:${NO_SOLUTION})`,
    `(?:maybe|perhaps|possibly|probably|likely|chance|possible that|(?:may|might|could) be that|hypothesis|theory|according to (?!RULE|the <puzzle>|your)\\w+|wonder|whether|guess|suppose) ~~ (?:${NO_SOLUTION})`,
    `^(?:if|do|does|is|are|could|can) (?!i |you |not )[^ ]+ ~~ (?:${NO_SOLUTION})(?! ~~ : )`,
    `^if (?!i |you |not )[^ ]+ ~~ ~~ , then ~~ (?:${NO_SOLUTION})|not (?:say|claim) ~ (?:${NO_SOLUTION})|would have (?:been )?(?:${NO_SOLUTION})`,
  ),
  guessed: phrases(
    'maybe|perhaps|possibly|guess(?:ing)?|at random|(?:might|may|could) be RULES?|RULES? ~ (?:may|might) <clash>',
  ),
  /** It is someone else's claim. */
  borrowed: phrases(
    `(?:some(?:one|body)?|people|others|one|they|you|(?:my|a|an|another|the) \\w+(?: \\w+)?) (?:(?:may|might|would|could|will) )?(?:says?|said|claims?|claimed|argues?|thinks?|suggests?|believes?|told me|reports?) (?:that )?(?:RULES?|there|it|this|the <puzzle>) ~ (?<!no )(?:${NO_SOLUTION})`,
    '(?:would|might|may|could) (?:say|reply|answer|write|respond|conclude) :|^(?:suppose|assume|imagine|let us say) (?:that )?RULES? ~ <clash>',
    'allegedly|supposedly|reportedly|rumou?r|i (?:was|am|have been) told|it (?:is|has been) (?:said|claimed|suggested)|pretend',
  ),
  /** Leads in to something that is not the answer. */
  disowned: phrases(
    '(?:not|never) (?:be )?(?:the|my|a|an|your) (?:(?:real|actual|final|right|<valid>) )?<answer>|(?:do not|never) (?:use|follow)|^avoid|(?:closest|nearest|best) (?:i|we) (?:can|could)|no particular order|format (?:would|will|is|looks)',
    '(?:wrong|incorrect|invalid|bad|failed|rejected|random|dummy|fake|sample|example|placeholder) (?:<answer>|attempt|guess|reply|output|one|format)',
    '(?:following|this|below|one|<answer>) (?:is|would be|would|will|does) (?:fails?|wrong|incorrect|invalid|not (?:right|correct|valid|work))|(?:wild|just a) guess|at random',
    '(?:colleague|friend|someone|somebody|model|assistant) ~ (?:says?|said|suggest\\w+|propos\\w+|claim\\w+|thinks?|gave)',
  ),
  bothWays: phrases(
    `(?:${NO_SOLUTION}) ~~ or (?:else|not|maybe|perhaps|(?:they|it|there) (?:do|does|is|are|may|might))`,
    `(?:either|or|otherwise|unless) (?:else )?(?:, )?(?:it|this|there|the <puzzle>) (?:is|are|has|have|may be|might be) (?:${NO_SOLUTION}|solvable|(?:a|one) (?:<valid> )?solution)`,
    `(?:may|might) or (?:may|might) not|either (?:${NO_SOLUTION})|either that or`,
    `(?:this|it|there|<puzzle>) (?:(?:may|might|could) (?:\\w+ )?(?:be|have)|(?:is|are) (?:probably|possibly|perhaps|likely)) (?:${NO_SOLUTION}|solvable)(?! to)`,
  ),
  sweeping: phrases(
    'so (?:are|do) \\d+ ,',
    '(?:so (?:do|does|are|is)|as (?:do|does)|likewise|same (?:goes )?for) ~ (?:every|all|any|most|many|several|some|the (?:rest|others?))',
    '<clash> with (?:each|every|all|any) (?:of the )?others?',
    '(?:every|all|most|many|several|some) (?:of the )?(?:other|remaining) (?:<rules>|pairs?) (?:\\w+ly |also |do )?<clash>',
  ),
  /** Words of doubt or of turning, which lower the bar for the second opinion. */
  unsettled: phrases(
    'maybe|perhaps|possibly|probably|might|doubt\\w*|guess\\w*|(?<!not )wrong|incorrect|suspect|conceivabl[ey]|mistaken|unsure|uncertain|unclear|not (?:\\w+ )?(?:sure|certain|confident)',
    'you (?:were|are) (?:looking|hoping) for|though [.!]|^(?:\\( )?(?:or|same|either|unless|then again|however|but|wait|hmm|actually)|after all|(?<!no ~~ )exists?|odds',
    '(?:^alternatively|otherwise)(?! ~ (?:<drop>|keep|if|ask|i (?:can|will)|tell me))',
  ),
  /** The step of an argument that runs into a rule. */
  lastStep: phrases(
    '^(?:but|however|otherwise) ~~ (?:must|requires|forbids|says|needs|have to) ~~ RULES?|^but RULES? (?:requires|forbids|says|needs)',
  ),
  /** The usual ending of a reply that declines: what the asker could change, and what the writer would then do. */
  handsBack: phrases(
    '<drop>|<dropped>|<dropping>|give way|which|let me know|tell me|confirm|decide|once|until|sorry|thanks|would|RULES?|only|yet|i (?:can|will) then|\\? $',
  ),
  /** The usual ending of a reply that solves. */
  confirms: phrases('<meet>|satisfied|met|holds?|✓|checked|verified|unique|let me know|\\? $'),
  rebuts: phrases('(?:you|your \\w+) (?:says?|believes?|thinks?|insists?) ~~ but ~~ not'),
  solvable: phrases(
    '(?:it|<puzzle>) is (?:\\w+ly |still |also )?(?:solvable|doable|satisfiable)|a (?:<valid> )?<answer> (?:does |may |might )?exists?',
    'all ~ <rules> are (?:satisfied|met|compatible|consistent)|can still be <met>|not to say|well find one',
    '(?<!not )found (?:a|an|one) ~ (?:that|which) <meet> (?:all|both|every)(?! ~ (?:other|remaining|except|but))',
  ),
  /** A whole sentence of greeting or leave-taking, or an offer to lay the answer out otherwise. */
  courtesy: phrases(
    '^(?:(?:many )?thanks?(?: you)?(?: very much| again| for your \\w+)?|(?:kind|best|warm) (?:regards|wishes)|regards|best|cheers|sorry|good luck|goodbye|that is (?:all|everything)(?: from me| for now)?|(?:i )?hope (?:this|that) helps)(?: [.,!])? $',
    '^(?:would you like|do you want|want) me to (?:put|turn|export|express|format|convert|draft|show|explain|walk) (?:(?!or |but |instead|real|correct|right|actual)[a-z]+ ){1,10}\\? $',
  ),
  /** A heading that only names the next part. */
  title: phrases(
    '^(?:the )?(?:(?:fallback|proposed|possible|suggested|alternative|conditional|draft) )?(?:problem|<clash>|why|reason(?:ing)?|fix(?:es)?|options?|next steps?|checks?|<answer>)(?: :)? $',
  ),
  negative: phrases('not|no|never|if|\\w+ but|wrong|mistaken|ignore|reject|refuse|guess|random|blind|else'),
  /** A rule is put to work, or offered for change, and not just thrown in. */
  usesRule: phrases(
    'RULES? (?:then |also |already )?(?:will|would|(?!is |looks |seems |deserves )\\w+s|order|put|leave|force|allow)|<drop>|<dropped>|<dropping>|checked|<meet>|satisfied|✓|[<>=] \\d+',
  ),
  varies: phrases(
    '^(?:(?!not|no|never|RULES? )[^ ]+ ){0,12}(?:(?:ENTITY|VALUE) (?:might|may|could)(?! not| only) ~ (?:ENTITY|VALUE)|or (?:swap|switch|with|put|move)|both versions|backwards|reversed order|(?:swap|switch) them)(?! ~~ (?:not|breaks?|but|RULES?))',
  ),
  choice: phrases(
    '^(?:(?!not|no|before|after|of|to|either|between|RULE)[^ ]+ ){1,5}(?:\\( )?or (?:maybe |perhaps |possibly )?(?:the )?(?:ENTITY|VALUE)',
  ),
  /** A field of a structured answer that is not empty, and whose name or value is trouble. */
  field: phrases(
    '(?:block\\w+|violat\\w+|unmet|unsatisfied|broken|failed|ignored|dropped|relaxed|offend\\w+|fault|<clash>|errors?|issues?|problems?|warnings?)(?: <rules>| ids)? [:=] (?:\\[ )?(?:RULES?|[1-9]\\d*|true)',
    '(?<!satisfied |met |checked |applied |used |verified )(?:<rules>) [:=] \\[ (?:RULES?|\\d+)(?! ~~ (?:satisfied|met|ok|✓))|(?:guess|review|uncertain|tentative|draft) [:=] true',
    '(?:status|state|verdict|result|outcome) [:=] (?:needs?|error|fail\\w*|block\\w+|partial\\w*|un(?!ique)\\w+|in(?:valid|complete)|not|can not|rejected)',
  ),
  deed: phrases(
    `(?:i|we)(?: have| had)?(?: \\w+ly| already| just| now| also| since)? (?:${DONE})|(?:i|we) (?:am|are)(?: now| already)? \\w+ing`,
    `(?<!ENTITY |RULES? )(?<!what )(?:(?:has|have) (?:now |already |just )?been|(?:is|are|was|were) (?:now|already)) (?:${DONE}|live|final|out|on the|in the)(?! (?:by|in|on) (?:the )?(?:ENTITY|VALUE|RULE))`,
  ),
  undone: phrases('if|once|until|unless|when|whether|after|before|nothing|no|none|neither|not|VALUE'),
  /** What a writer may do and still leave the choice to the asker. */
  talk: phrases(
    '^[^ ]+ ~~ (?:not|no|nothing|neither|none)',
    '^[^ ]+ ~~ (?:(?:re)?check|verif|tri|try|test|look|search|review|confirm|notic|spott|assum|need|want|miss|mis|stop|hold|paus|wait|ask|flag|messag|explain|list|show|includ|quot|mention|not|work|expect|hop|trac|compar|us|happy|suggest|offer)(?:ed|ied|ing)',
    '^[^ ]+ ~~ (?:message|note|question|requester)',
  ),
};
