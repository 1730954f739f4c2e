import { phrases } from './compile.js';

/** How names are joined into placements. */
export const PLACING = {
  relation: phrases(
    'before|after|than|beside|between|either|or|off(?! [io]n)|except|from|until|by|least|most|next to|adjacent|neither|nor',
    'could|might|can(?! not| only)|says?|said|claims?|because|since|if|unless|apart|requires?|[<>≤≥≠]',
  ),
  field: phrases('^,(?: \\w+ :)? $'),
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
  ordered: phrases(
    'order(?:ing)?|answer|boxed|sequence|→|<|VALUE (?:to|through|-)|\\d+ (?:to|through|-)|left to right',
  ),
  answered: phrases('final|boxed|(?:order|ordering|answer|solution|sequence) (?:is|:)|ENTITY [→<] ENTITY'),
  roster: phrases(
    '(?:people|\\w+s)(?: to \\w+)? (?:are|were|include)(?: [:(]|(?: the)? ENTITY)|(?:activities|people|tasks|jobs|guests|entities|items|variables|objects) [:(]',
    'seats of|days of|let|we have|to (?:place|arrange|schedule|order|seat)',
  ),
  reversed: phrases('right to left|last to first|reverse order'),
  occupants: phrases('every(?:thing|one) (?:on|in|at)(?: the)? VALUE'),
  except: phrases('except|but|apart from|other than'),
  only: phrases('only(?: the)? ENTITY'),
  supposed: phrases(
    'if|suppose|supposing|assume|assuming|try|trying|says?|said|claims?|claimed|stated?|states|whether',
    '^case',
    '\\? $',
  ),
  changed: phrases('<drop>|<dropped>|<dropping>'),
};
