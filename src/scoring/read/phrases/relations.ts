import { phrases } from './compile.js';

const EITHER = 'before n?or (?:right |immediately |just |directly )?after';

/** "Right before or right after" states no order. */
export const EITHER_WAY = phrases(EITHER);

/** The relations that rules state, by which a paraphrase is matched to its rule. */
export const RELATIONS = {
  before: phrases(
    '(?<!no |not |or )(?:before|earlier|lower|left of|further left|(?:his|her|its|ENTITY) left|sooner|precedes?|preceding|ahead of|prior to|<)',
  ),
  after: phrases(
    '(?<!no |not |or )(?:after|later|higher|right of|further right|(?:his|her|its|ENTITY) right|follows?|following|behind|>)',
  ),
  atMost: phrases(
    'or (?:before|earlier)|(?:no|not) (?:later|more|further right)|by VALUE|at the latest|at most|≤|caps?|limits?|capped|limited|maximum|up to|only (?:take|hold|carry|one|allowed|ha(?:s|ve) room)|ceiling|not (?:exceed|go over)',
  ),
  atLeast: phrases(
    'or (?:after|later)|(?:no|not) (?:earlier|fewer|less|further left)|at the earliest|at least|≥|onwards?',
  ),
  directly: phrases(
    '(?:right|immediately|directly|just|straight|day) (?:(?:to|on) (?:the|his|her|its|ENTITY) )?(?:after|before|follow\\w*|preced\\w*|left|right)',
  ),
  beside: phrases('beside|next to|adjacent|side by side|neighbou?r\\w*|consecutive|back to back', EITHER),
  between: phrases('between|within|\\w+s (?:apart|away)|separated by|gap'),
  same: phrases('same|share|shares|sharing|together|match(?:es)?|co ?located|identical|with(?: the)? ENTITY'),
  different: phrases(
    'different|differ|separated?|separates|(?<!(?:days?|seats?|slots?|places?|weeks?) )apart|away|opposite|exactly one|only one|one of(?: the)? ENTITY and(?: the)? ENTITY',
  ),
  more: phrases('(?<!no |not |or )(?:more|fewer) (?!than)[^ ]+ ~~ than|greater than|outnumbers?|exceeds?'),
  exactly: phrases('exactly|precisely'),
  either: phrases('either|or(?! later| earlier| after| before| more| fewer)|one of'),
  even: phrases('even'),
  odd: phrases('odd'),
  implies: phrases('if|^should|forces?|implies|means|whenever|when|→'),
  not: phrases(
    '(?:not|never|no|none|nothing|nobody|neither|nor)(?<!the other (?:must |may |should |can |is |does )?not)(?! (?:later|earlier|more|fewer|less|further|matter|exceed|go over))|bans?|banned|barred|forbids?|forbidden|excluded?s?|off|out of|rules? out|ruled out|bars|≠',
  ),
};

export const DEMANDS = phrases(
  'must|(?:has|have|needs?|meant|supposed|is|are) to|wants?|wanted|asks?|asked|requires?|required|says?|said|insists?|can only|<rules>',
);

/** The clause draws a conclusion, or tries a guess. */
export const DERIVES = phrases('so|therefore|thus|hence|then|leaves?|leaving|would|try|suppose|case');
