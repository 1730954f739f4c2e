// Holds the docs to the product. A page's `sh` blocks run in order, in an empty folder with a copy of docs/examples.
// Other blocks may need a real model, so only their commands and options are looked up. Links must lead somewhere.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { marked } from 'marked';
import { allHelp } from './help.js';
import { inScratch, MAIN } from './support.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const HELP = allHelp();

function tokensOf(page, type) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => token.type === type && tokens.push(token));
  return tokens;
}

function brokenLinks(page) {
  const anchorOf = ({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const leads = (href) => {
    const [path, anchor] = href.split('#');
    const target = path ? join(dirname(page), path) : page;
    return existsSync(target) && (!anchor || tokensOf(target, 'heading').map(anchorOf).includes(anchor));
  };
  const links = [...tokensOf(page, 'link'), ...tokensOf(page, 'image')].map(({ href }) => href);
  return links.filter((href) => !/^\w+:/.test(href) && !leads(href)).map((href) => `${href} leads nowhere`);
}

function unknownOptions(page) {
  const blocks = tokensOf(page, 'code').map(({ text }) => text.replaceAll('\\\n', ' '));
  const lines = blocks.flatMap((text) => text.match(/(?<=^\s*(?:\$ )?(?:npx )?trapset )[a-z][^#|\n]*/gm) ?? []);
  return lines.flatMap((line) => {
    const command = HELP.findLast(({ name }) => `${line} `.startsWith(`${name} `));
    if (!command) return `trapset ${line}: no such command`;
    const known = command.help.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
    const used = line.replace(/"[^"]*"|'[^']*'/g, '').match(/--[\w-]+/g) ?? [];
    return used.filter((option) => !known.includes(option)).map((option) => `trapset ${command.name} has no ${option}`);
  });
}

async function failedCommands(page) {
  const script = tokensOf(page, 'code').flatMap(({ lang, text }) => (lang === 'sh' ? text : []));
  if (script.length === 0) return [];
  return inScratch((_, path) => {
    cpSync('docs/examples', path('docs/examples'), { recursive: true });
    mkdirSync(path('.bin'));
    symlinkSync(MAIN, path('.bin/trapset'));
    const env = { PATH: [path('.bin'), process.env.PATH].join(delimiter), HOME: path('.') };
    const { status, stderr } = spawnSync('bash', ['-euxo', 'pipefail', '-c', script.join('\n')], {
      cwd: path('.'),
      env,
      encoding: 'utf8',
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    return status === 0 ? [] : [`a command exited with ${status}:\n${stderr.slice(stderr.lastIndexOf('\n+ ') + 1)}`];
  });
}

function stale(page) {
  if (page !== 'docs/commands.md') return [];
  const fresh = execFileSync(process.execPath, ['scripts/commands.js'], { encoding: 'utf8' });
  return fresh === readFileSync(page, 'utf8') ? [] : ['it is out of date, and `npm run docs` rewrites it'];
}

const everyPage = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
for (const page of process.argv.length > 2 ? process.argv.slice(2) : everyPage) {
  const faults = [...brokenLinks(page), ...unknownOptions(page), ...stale(page), ...(await failedCommands(page))];
  console.log(`${page}: ${faults.length === 0 ? 'holds' : faults.join(`\n${page}: `)}`);
  if (faults.length > 0) process.exitCode = 1;
}
