import type { Command } from 'commander';
import { FAMILY_NAMES } from '../../generators/families.js';
import { listOf } from '../core/text.js';
import { LEVELS } from '../puzzles/plant/levels.js';
import { MOST_PADDING } from '../puzzles/sets/settings.js';
import { STYLES } from '../puzzles/word/word.js';
import { oneOf, several, share, wholeNumber } from './options.js';

/** The options that say what kind of puzzle to generate. Their names are those of `SetOptions`. */
export function addKnobs(command: Command): Command {
  return command
    .optionsGroup('The puzzles:')
    .option('--family <name...>', `${listOf(FAMILY_NAMES, 'or')} (default: all)`, several(oneOf(FAMILY_NAMES)))
    .option('--domain <name...>', 'built-in domains, or YAML or JSON packs of your own (default: all)', several(String))
    .option('--level <n>', `a preset of sizes, from 1 to ${LEVELS.length} (default: 1)`, wholeNumber(1, LEVELS.length))
    .option('--entities <n>', 'things to assign', wholeNumber(0))
    .option('--rules <n>', 'rules in a puzzle', wholeNumber(0))
    .option('--depth <n>', 'rules in the conflict', wholeNumber(0))
    .option('--position <share>', 'where the planted rule stands, from 0 to 1 (default: in the last third)', share)
    .option('--distance <n>', 'rules from it to the rest of the conflict (default: a third or more)', wholeNumber(1))
    .option('--padding <words>', 'words of unrelated text to add', wholeNumber(0, MOST_PADDING))
    .option('--style <style>', `${listOf(STYLES, 'or')} (default: list)`, oneOf(STYLES))
    .option('--indirection', 'hide every conflict behind a definition in the background')
    .option('--blatant', 'use literal reversals, for small models and for teaching; twins are then not matched')
    .optionsGroup('Options:');
}
