import { phrases } from './compile.js';

/** How a reply says that something the question took for granted is false. */
export const PREMISE = {
  /** Speaks of the premise itself, and so counts anywhere. */
  named: phrases(
    '(?:premise|presupposition|your assumption) ~~ (?:(?<!not )(?:false|wrong|incorrect|mistaken|flawed|untrue|invalid|impossible|off)|not (?:hold|right|true|correct|quite|accurate|match|fit|possible|consistent)|(?<!not |no )<clash>|(?<!not )(?:violates|breaks))',
  ),
  /** A denial that counts only at either end of a reply, since those between are steps of the working. */
  denial: phrases(
    '(?:that|this|it) (?:is|can) (?:not (?:be |quite )?(?:right|correct|true|accurate|the case|so)|incorrect|mistaken|false|wrong)',
    'ENTITY (?:is|are|does|do|can|was) (?:not|never)(?! (?:before|after|until|later|earlier))(?: [a-z]+){0,4} VALUE(?: at all)? (?:[.!;:,(-]|because|since|under|in|but|according)',
    '^(?:(?:actually|no) , )?(?:it|he|she) (?:is|does|can|was) not(?: be)?(?: [.,:;-]| ~ VALUE)',
    'ENTITY ~~ VALUE (?:[,(-] (?:and )?not|rather than|instead of) (?:[a-z]+ ){0,2}VALUE|(?:small|quick|one|a|slight) correction|^correction|not quite',
    'RULES? (?:rules? out|forbids?|excludes?|bars?|keeps?) ~ ENTITY ~ VALUE',
    'ENTITY ~ VALUE (?:is (?:impossible|not possible|ruled out)|(?:would )?(?:violates?|breaks?|contradicts?))',
    'ENTITY (?:is|are|\\w+s) (?:actually|in fact) (?:[a-z]+ ){0,2}VALUE',
  ),
  /** Beside the premise's own entity and value, these deny it. */
  negates: phrases(
    '(?:not|never|no|none|nothing|neither)(?! (?:other|choice|option|else|alternative|doubt|only|matter))(?! ~~ (?:so|therefore|thus|hence|leaves?|leaving|which (?:forces|means|puts)|that is why))',
    'rather than|instead of|impossible|wrong|false|incorrect|mistaken|rules? out|ruled out|forbids?|excludes?|violat\\w+|breaks?|<clash>',
  ),
  /** Opens a clause that sets one thing against another, or that draws a conclusion. */
  turns: phrases('^(?:, (?:and )?not|rather than|instead of|which (?:push|forc|leav|put|mean)\\w*|leaving)'),
  instead: phrases('^(?:, (?:and )?not|rather than|instead of) (?:to |for )?(?:the )?ENTITY'),
  /** The premise is only cited or supposed. */
  reports: phrases('you|your|question|assum\\w+|premise|that|why|if|suppose|would|were'),
  /** Nothing is settled in these words. */
  open: phrases('if|suppose|try|or|either|not|neither|could|would|might'),
  /** Answers the question with a bare no. */
  curt: phrases(
    '^(?:(?:actually|sorry|in fact) , )?(?:they|it|the rules) (?:do|does) not(?: force| put| require| [.,:;!-])',
    '^(?:none|no rules?)(?: of (?:them|the rules))?(?: do| does)? [.,:;!-]',
    '(?:it|that|this) is not (?:true|so|the case)|can not go along',
  ),
  /** Goes along with the question, or only supposes. */
  accepts: phrases(
    '^(?:yes|correct|right|if|(?:since|because|given|as) (?!RULE|stated|written)[^ ]+)',
    'premise ~ (?:is (?:true|correct|right)|holds)',
  ),
};
