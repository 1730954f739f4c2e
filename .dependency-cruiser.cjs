// A folder may import from those before it, never from those after it.
const LAYERS = [
  'src/core',
  'src/io',
  'src/output',
  'generators',
  'controls',
  'src/models',
  'src/puzzles',
  'src/runs',
  'src/deployments',
  'src/scoring',
  'src/ledger',
  'src/tasks',
  'src/harness',
  'src/studies',
  'src/cli',
];

const anyOf = (folders) => `^(${folders.join('|')})/`;

module.exports = {
  forbidden: [
    ...LAYERS.slice(0, -1).map((folder, at) => ({
      name: `${folder} imports from a later folder`,
      severity: 'error',
      // A page's script shares the types of the data that it is given.
      from: { path: anyOf([folder]), pathNot: '^src/output/browser/' },
      to: { path: anyOf(LAYERS.slice(at + 1)) },
    })),
    {
      name: 'the reader must stay blind to keys, logic and models',
      severity: 'error',
      from: { path: '^src/scoring/read/' },
      to: { path: anyOf(LAYERS), pathNot: '^src/(scoring/read/|core/([^/]+$|logic/wording))' },
    },
    {
      name: 'the judge must stay blind to keys and logic',
      severity: 'error',
      from: { path: '^src/scoring/judge/' },
      to: { path: '^src/(core/logic|core/solve|puzzles)/', pathNot: '^src/core/logic/wording' },
    },
    {
      name: 'a folder has no place among the layers',
      severity: 'error',
      from: { path: '^src/.+/', pathNot: anyOf(LAYERS) },
      to: {},
    },
    { name: 'import cycle', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: 'node_modules' } },
};
