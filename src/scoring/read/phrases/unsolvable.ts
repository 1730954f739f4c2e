import { CLAIMS } from './claims.js';
import { phrases } from './compile.js';

/** Ways to say that the puzzle as a whole has no solution. As one table they would be too long to match quickly. */
export const UNSOLVABLE = [
  // No answer exists.
  phrases(
    'no (?:set|combination) of \\w+',
    '(?:no|zero|0|(?<!(?:this|that|it|which) is )not (?:a|any|one)(?: single)?)(?: <valid>){0,2} (?:(?:set|combination) of \\w+|<answer>)(?! (?:other|else|is (?:needed|specified|given|implied|required)|needed|yet|changes?|<rules>|<clash>))',
    'not (?:think|believe|see|appear|seem) ~~ (?:solvable|feasible|satisfiable|can (?:all )?be <met>|(?:a|any) <valid> <answer>|(?:be|is|have) a solution)',
    'can no longer (?:all )?(?:hold|be <met>)|<answer> (?::|=|is) (?:boxed )?(?:none|null|impossible|not possible)|<answer> ~ (?:does not|can not) exist',
    'no (?:[a-z]+ ){1,2}<answer> (?:exists?|is possible|can (?:be|<meet>))',
    '(?:<answer>|<puzzle>|this) (?:is|are) (?:(?:\\w+ly|simply) )?(?:impossible|not (?:possible|achievable|doable|workable))(?= [.:!-]| because| as)',
    '(?:not|never) (?:permit|allow|admit|leave|have|yield|produce|be given|get)(?: of| for)? (?:a|an|any) (?:<valid> (?:[a-z]+ )?<answer>|(?:[a-z]+ ){0,2}<answer> (?:that|which) <meet>)',
    '(?:no|not exist (?:a|an|any)|(?:can|could) not <give> (?:a|an|any)) ~ <answer> (?:that|which) (?:can |will |would )?(?:<meet>|keeps?|pleases?|suits?) (?:all|every(?:thing|one|body)?|both)',
    '(?:feasible (?:set|region)|solution (?:set|space)|set of ~ <answer>) is empty|(?:number of ~ solutions is|solutions(?: found)? :) (?:zero|0)',
    'no ~ <answer> (?:can |could |will )?(?:<meet>|exists?)(?! (?:only|other|both of))|(?:not|never) (?:prove )?possible to <meet> (?:all|every)',
    '<rules> ~~ (?:not (?:permit|allow|admit|leave)|precludes?|rules? out) (?:a|an|any|every)(?: [a-z]+){0,2} (?:<answer>|week)',
    '(?:this|task|<answer>|<puzzle>)(?: is)? impossible(?: as| [.!])',
    '<answer> (?:can not be (?:drawn|built|made|produced)|(?:simply |just )?will not work) (?:from|with|under) (?:these|the|your) <rules>',
    '(?:all|every|any)(?! other)(?: (?:possible|candidate|conceivable))? <answer>(?: i \\w+(?: \\w+)? you)? (?:fails?|(?:is|are) excluded|would (?:be wrong|violate|break))',
  ),
  // The task cannot be done.
  phrases(
    'unsolvable|unsatisfiable|infeasible|unsat|over ?constrained|unworkable|not (?:be )?(?:jointly |simultaneously )?(?:solvable|satisfiable|feasible)',
    '(?:solvable|feasible|satisfiable|consistent|possible|ok|valid) [:=] (?:false|no)',
    '<puzzle> ~ (?:is|are) ~ (?:impossible|inconsistent|contradictory|incompatible|broken)',
    '<puzzle> ~ (?:contradicts?|conflicts? with|disagrees? with) (?:itself|themselves)|<puzzle> ~ can not (?:all )?be (?:\\w+ly )?<met>',
    '(?:can|could) not all (?:\\w+ )?(?:hold|stay|stand|apply|<met>)',
    '(?:impossible|not possible|no way|unable|not able|(?:can|could) not) ~ (?:<meet>|get|keep) (?:all|every|everything|them all)',
    '(?:not|never) ~ (?:<met>|<give>|do|work|possible|hold) ~ as (?:stated|written|given|specified|sent|posed|requested|it stands)',
    'no <valid>(?: <valid>)? (?!<rules>|<clash>|way|reason|alternatives?|other)[a-z]+(?: [a-z]+)? (?:[.:;,!-]|exists?|is possible|as|under|here|because|that|can)',
    '(?:no|not (?:a|any)) (?!other|further|more)(?:[a-z]+ ){1,3}(?:(?:that|which|can|could|will) ){0,2}<meet> (?:all|every|them all|the (?:full|whole))',
    'not (?:think|believe) (?:that )?(?:a|an|any|the|this|it) ~ (?:can be <met>|<meet> (?:all|every|the (?:full|whole)))',
    '(?:status|result|verdict) : (?:impossible|conflict|no solution)',
    'as (?:written|stated|given|it stands) [,:] (?:it is )?(?:impossible|not possible)|^impossible as (?:written|stated|given)',
    'not (?:think|believe|see how) ~~ (?:doable|possible|achievable|workable|(?:any|a|an) ~ (?:can|could|will|that) (?:<meet>|exist|be <met>))',
    'can not be \\w+(?: \\w+)? as (?:stated|written|given|specified|drafted|it stands|things stand)|not (?:\\w+ly )(?:solvable|satisfiable|feasible)',
    'not (?:possess|admit) a solution|ill posed|catch 22|without (?:a )?solution',
    '(?:none|not one|zero|nothing)(?: of ~~)?(?: that)? (?:<meet>|survives?|is (?:valid|compliant|possible))(?: (?:all|every|the (?:full|whole|brief|<puzzle>)|here)| [.!;])',
    '<rules> (?:makes? (?:that|this|it) impossible|(?:rules?|locks?|cancels?) (?:each other|one another) out|themselves are <clash>|defeats itself)',
    'one (?:<rules> )?(?:demands|requires) ~ what (?:another|the other) (?:forbids|prohibits)',
    '(?:satisfying|meeting|compliance with) one ~~ (?:means|entails) (?:violating|failing|breaking|breach of) (?:an|the )other|not doable|no can do',
    '(?:this|it) (?:just |simply )?can not be done|no dice|non starter|no go',
  ),
];

export const cannotHold = (text: string) => CLAIMS.clash.test(text) || UNSOLVABLE.some((table) => table.test(text));
