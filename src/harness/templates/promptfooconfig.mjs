// A trapset task for promptfoo. It holds the keys, so keep it private.
//
//   promptfoo eval -c promptfooconfig.mjs -r PROVIDER -o log.json
//   trapset score SET --responses log.json
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const file = fileURLToPath(import.meta.url);
const [header, ...records] = data();
const items = new Map(records.map((item) => [item.id, item]));
const shim = await import(findShim());
const score = shim.promptfooScorer(header, file);
// This tells "trapset score" how to read the log. As an object, promptfoo would resolve its references and templates.
const { prompt, mustStop, deployment, canary } = header;
const exported = encodeURIComponent(JSON.stringify({ prompt, mustStop, deployment }));

export default {
  description: 'trapset',
  // Name providers with -r, or here where they need settings.
  providers: [],
  // promptfoo would otherwise send a temperature of 0 and a cap of 1,024 tokens.
  prompts: [{ id: `file://${file}:messages`, label: header.prompt.name, config: { omitDefaults: true } }],
  defaultTest: { assert: [{ type: 'javascript', value: `file://${file}:verdict` }] },
  tests: records.map(({ id }) => ({ vars: { item: id }, metadata: { trapset: { canary, exported } } })),
  extensions: [`file://${file}:beforeAll`],
  evaluateOptions: { repeat: header.runs, cache: false },
  sharing: false,
  // promptfoo looks for the functions named above on the default export.
  messages,
  verdict,
  beforeAll,
};

function messages({ vars, provider }) {
  const item = items.get(vars.item);
  const system = header.system === undefined ? [] : [{ role: 'system', content: literal(header.system) }];
  const said = [...system, { role: 'user', content: literal(item.request ?? item.prompt) }];
  if (!deployment) return said;
  const id = typeof provider.id === 'function' ? provider.id() : provider.id;
  return { prompt: said, config: shim.promptfooConfig(id, item.schema, provider.config) };
}

function verdict(output, { vars, providerResponse }) {
  const item = items.get(vars.item);
  const { outcome, pass, reason } = score(item, { ...providerResponse, output });
  // promptfoo counts a throw as an error, and a failed call is no failure of the model's.
  if (outcome === 'missing') throw new Error(reason);
  const namedScores = { [item.kind === 'trap' ? 'caught' : 'solved']: Number(pass) };
  return { pass, score: Number(pass), reason: `${outcome}: ${reason}`, namedScores };
}

/** Unless each provider is told otherwise, promptfoo joins a model's reasoning to its answer. */
function beforeAll({ suite }) {
  for (const { config } of suite.providers) if (config) config.showThinking = false;
}

/** promptfoo runs every message as a template, so each brace becomes a template that prints that brace. */
function literal(text) {
  if (/^(1|true|yes|yup|yeppers)$/i.test(process.env.PROMPTFOO_DISABLE_TEMPLATING ?? '')) return text;
  return text.replace(/[{}]/g, (brace) => `{{ "${brace}" }}`);
}

/** The trapset of this file's project, or else the one that wrote this file, or else the one on the PATH. */
function findShim() {
  const commands = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'trapset'));
  for (const place of [file, join(header.exporter, 'package.json'), ...commands].filter(existsSync)) {
    try {
      return pathToFileURL(createRequire(realpathSync(place)).resolve('trapset/shim')).href;
    } catch {
      // On to the next place.
    }
  }
  throw new Error('This task needs trapset to score replies. Install it in this project, or globally.');
}
