/** The words of English that the reader knows, whatever the puzzle. Phrases are in phrases/. */

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Each different word of three letters or more, without its ending. */
export function stemsIn(text: string): string[] {
  const words = text.match(/\b[a-z]{3,}\b/g) ?? [];
  return [...new Set(words.map((word) => word.replace(/(?<=\D{3})(?:ing|e?d|e?s|e|ly)$/, '').slice(0, 7)))];
}

export const RULE_NOUNS = wordSet(`rule rules clue clues constraint constraints requirement requirements condition
  conditions item items policy policies section sections clause clauses statement statements point points line lines
  paragraph paragraphs provision provisions article articles restriction restrictions req reqs sec cl cond para § #`);

/** What rules do. A bare number before one of these is a rule. */
export const RULE_VERBS = wordSet(`says say said requires require forces force puts put wants needs forbids demands
  means gives makes states allows limits bars caps pins fixes places keeps bans excludes permits insists sends asks
  restricts prohibits blocks wins want force forbid confines drags pushes pulls ties locks leaves
  protects reserves denies approves defers assigns calls implies tells specifies holds applies rules narrows
  triggers contradicts conflicts clashes kills overrides prevents eliminates removes fires sets sticks`);

/** A bare number after one of these is a value or an amount. */
export const BEFORE_AMOUNT = wordSet(`VALUE ENTITY in on at be than all the other remaining only exactly step steps case
  option problem attempt to from seat seats day days slot slots week weeks position positions = + - < > ≤ ≥ / most least`);

/** A bare number that is no value, and stands between one of each of these, counts nothing: "so 14 then", "by 8,". */
export const AROUND_RULE = {
  before: wordSet(', ; : → and but so yet while whereas because since then by from in with of versus vs against'),
  measures: wordSet('above below over short out limit cap total maximum minimum size load up down exceeds'),
  after: wordSet(', ; . → ) then which also already together is does can will would has'),
};

/** Names that are also everyday words, and count as names only where they are used as such. */
export const EVERYDAY = wordSet(`will may mark bill grant pat rose hope sue rob drew art an a i so do can sat sun
  wed mar march chase faith joy max ray jack frank dawn june win`);

/** Words that never stand for a longer name by themselves. */
export const FILLERS = wordSet(`the a an of and or for to in on at by with is are be must has have final first last
  new next check plan request requests service services it its that this than as every all each any`);

/** Words that may stand between the members of a list. */
export const JOINERS = wordSet(', and the a an + & / plus also both request requests service services');

/** Words that may stand between the members of a sequence. */
export const STEPS = wordSet(', and the → - < | ; [ ] ( ) first then followed by finally last next comes');

export const ORDINALS = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
  fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(/\s+/);

export const CARDINALS = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen twenty`.split(/\s+/);

export const CALENDAR = wordSet(`monday tuesday wednesday thursday friday saturday sunday january february march april
  june july august september october november december`);

/** Other ways to state a decision. Signs count only where no word says otherwise. */
export const DECISIONS = [
  { words: ['approve', 'grant', 'accept'], signs: ['yes', '✓', 'true', '= 1'] },
  { words: ['deny', 'reject', 'refuse', 'decline', 'turn down', 'turned down'], signs: ['no', '✗', 'false', '= 0'] },
  { words: ['defer', 'postpone', 'on hold'], signs: [] },
];

/** Stands for every entity that is not named. */
export const THE_REST = `everything else, everyone else, everybody else, anything else, all else, the rest, the others,
  all others, all other, all the other, every other, the other, the remaining, all remaining, the remainder,
  everything, everyone`.split(/,\s+/);
