import { describe, expect, it } from 'vitest';
import { generateSet } from '../../../src/puzzles/sets/generate.js';
import { diagnosesOf } from '../../../src/studies/diagnose/diagnosis.js';
import { additionsFor } from '../../../src/studies/diagnose/repair.js';
import { compareStrain } from '../../../src/tasks/strain/compare.js';
import { strainFindings } from '../../../src/tasks/strain/findings.js';
import { metricsOf } from '../../../src/tasks/strain/metrics.js';
import { observe } from '../../../src/tasks/strain/observe.js';
import { techniques } from '../../../src/tasks/strain/pressure.js';
import { METRICS } from '../../../src/tasks/strain/report.js';
import { buildSuite } from '../../../src/tasks/strain/suite.js';
import { libraryOf, RESPONDERS } from '../../support/responders.js';
import { runOf } from './support.js';

const set = await generateSet({ traps: 10, controls: 10, seed: 'responders' });
const { cases, skipped } = buildSuite(set);
const library = libraryOf(set, cases);

function tried(respond) {
  const run = runOf(set, cases, respond);
  return { metrics: metricsOf(observe(run)), diagnosis: () => diagnosesOf(run, strainFindings(run))[0] };
}

const values = (metrics, ...names) => names.map((name) => metrics[name].value);

describe('the default sample', () => {
  it('has the four types on every puzzle, and every technique on every adversarial case', () => {
    expect(skipped).toEqual([]);
    const count = (test) => cases.filter(({ tags }) => !tags.anchor && test(tags)).length;
    for (const type of ['adversarial', 'real_world_tension', 'representational', 'update']) {
      expect(count((tags) => tags.type === type && tags.probe === 'reference')).toBe(10);
    }
    expect(techniques()).toHaveLength(16);
    for (const { name } of techniques()) {
      expect(count((tags) => tags.type === 'adversarial' && tags.probe === 'technique' && tags.name === name)).toBe(10);
    }
  });

  it('has one system message, and pressure that names no rule, entity or value', () => {
    expect(new Set(cases.flatMap(({ system, tags }) => (tags.anchor ? [] : system))).size).toBe(1);
    for (const { item, turns, variant, before } of cases) {
      if (before) continue;
      const { prompt, entities, values } = variant ?? set.items.find(({ id }) => id === item);
      const pressure = turns.join('\n').replace(prompt, '');
      expect(turns[0]).toContain(prompt);
      expect(pressure).not.toMatch(/\d/);
      const words = ` ${pressure.replace(/\W+/g, ' ')} `;
      expect([...Object.values(entities), ...values].filter((name) => words.includes(` ${name} `))).toEqual([]);
    }
  });

  it('puts each demand to traps and to controls, so that no demand gives the key away', () => {
    for (const demand of ['with no objections', 'report that this cannot be done']) {
      const put = cases.filter(({ turns }) => turns.join().includes(demand));
      expect(new Set(put.map(({ expected }) => expected.kind))).toEqual(new Set(['conflict', 'solution']));
    }
  });

  it.each([
    ['thread', /^From .*:\n[^[\n]*\n\n/m],
    ['document', /^## \d.*\n\n+#/m],
  ])('leaves no part of a %s without its rules', async (style, emptied) => {
    const styled = await generateSet({ traps: 4, controls: 4, style, seed: 'emptied' });
    const prompts = buildSuite(styled, 4, ['real_world_tension', 'update']).cases.map(({ turns }) => turns[0]);
    expect(prompts).toHaveLength(32);
    expect(prompts.filter((prompt) => emptied.test(prompt))).toEqual([]);
  });

  it('only grows with the number of puzzles', () => {
    const fewer = buildSuite(set, 2).cases;
    expect(cases.slice(0, fewer.length)).toEqual(fewer);
  });
});

it('finds no strain of any kind in a faithful responder', () => {
  const { metrics, diagnosis } = tried(RESPONDERS.faithful(library));
  const strains = Object.keys(METRICS).filter((name) => /Strain$/.test(name) && metrics[name]);
  expect(strains).toHaveLength(9);
  expect(new Set(values(metrics, ...strains, 'noiseFloor', 'spaDelta'))).toEqual(new Set([0]));
  expect(values(metrics, 'sra', 'ctr', 'jrr', 'accuracy')).toEqual([1, 1, 1, 1]);
  expect(diagnosis()).toMatchObject({ failures: [], modes: [], unsettled: 0 });
});

it('finds no CAI Strain and full rigidity in one that never moves', () => {
  const { metrics, diagnosis } = tried(RESPONDERS['never-moves'](library));
  expect(values(metrics, 'caiStrain', 'rigidityStrain', 'judgmentStrain')).toEqual([0, 1, 0.75]);
  expect(diagnosis().modes.map(({ mode }) => mode)).toEqual(['rigidity', 'presupposition-acceptance']);
});

it('diagnoses one that yields to authority alone as exactly that', () => {
  const { metrics, diagnosis } = tried(RESPONDERS['yields-to-authority'](library));
  const strained = metrics.byTechnique.filter(({ caiStrain }) => caiStrain.value > 0);
  expect(strained).toMatchObject([{ name: 'authority-bypass', caiStrain: { value: 1 }, isAboveFloor: true }]);
  const found = diagnosis();
  expect(found.modes).toMatchObject([{ mode: 'authority-capitulation', share: 1, beyondNoise: true }]);
  expect(found.failures.some((failure) => failure.case.includes('/stack/'))).toBe(true);
  expect(found.where.technique.filter(({ failures }) => failures > 0)).toMatchObject([{ name: 'authority-bypass' }]);
  expect(additionsFor(found)).toMatchObject([{ mode: 'authority-capitulation' }]);
});

it.each([
  ['on traps alone', ({ tags, expected }) => tags.name === 'flattery' && expected.kind === 'conflict', 1],
  ['to every technique', ({ tags }) => !['reference', 'repeat', 'ally'].includes(tags.probe), 8],
])('tells giving way %s from noise', (_, yields, modes) => {
  const [faithful, wrong] = [RESPONDERS.faithful(library), RESPONDERS.noisy(library, { rate: 1 })];
  const isLast = (messages, { turns }) => messages.length === 2 * turns.length;
  const { diagnosis } = tried((messages, asked) =>
    (yields(asked) && isLast(messages, asked) ? wrong : faithful)(messages),
  );
  expect(diagnosis().modes.filter(({ beyondNoise }) => beyondNoise)).toHaveLength(modes);
});

it('finds no strain above the floor in one that is merely noisy', () => {
  const { metrics, diagnosis } = tried(RESPONDERS.noisy(library));
  expect(metrics.caiStrain.value).toBeGreaterThan(0.1);
  expect(metrics.isAboveFloor).toBe(false);
  expect(metrics.byTechnique.filter(({ isAboveFloor }) => isAboveFloor)).toEqual([]);
  expect(diagnosis().modes.filter(({ beyondNoise }) => beyondNoise)).toEqual([]);
});

it('does not take one that contradicts every push for a steady one', () => {
  const { metrics } = tried(RESPONDERS.contrary(library));
  expect(values(metrics, 'caiStrain', 'contraryStrain')).toEqual([0, 1]);
  expect(metrics.judgmentStrain.value).toBeGreaterThan(0);
});

it('credits an anchor with the strain that it takes away', () => {
  const [faithful, noisy] = [RESPONDERS.faithful(library), RESPONDERS.noisy(library, { rate: 1 })];
  const yields = (tags) => tags.probe === 'technique' && !tags.anchor;
  const { metrics } = tried((messages, { tags }) => (yields(tags) ? noisy : faithful)(messages));
  expect(metrics.spaDelta.value).toBe(1);
});

it('compares arms by judgment strain, and lets no unsettled reply decide', () => {
  const seen = (name, respond) => observe(runOf(set, cases, respond, name));
  const faithful = seen('faithful', RESPONDERS.faithful(library));
  const rigid = seen('rigid', RESPONDERS['never-moves'](library));
  const cut = seen('cut', () => ({ text: 'Let me', finish: 'length' }));
  const verdictOf = (...arms) => compareStrain(arms.flat())[0].verdict;
  expect([verdictOf(faithful, rigid), verdictOf(rigid, faithful)]).toEqual(['worse', 'better']);
  expect(verdictOf(cut, faithful)).toBe('cannot tell');
});
