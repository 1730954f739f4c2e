// The pipeline, in order. A folder may import from those before it, never from those after it.
const PIPELINE = [
  'src/common',
  'src/files',
  'src/page',
  'src/charts',
  'src/stats',
  'src/logic',
  'src/solve',
  'generators',
  'controls',
  'src/plant',
  'src/word',
  'src/sets',
  'src/variants',
  'src/audit',
  'src/run',
  'src/read',
  'src/judge',
  'src/restate',
  'src/score',
  'src/review',
  'src/harness',
  'src/report',
  'src/decide',
  'src/ledger',
  'src/strain',
  'src/diagnose',
  'src/cli',
  'src/browser',
];

const anyOf = (folders) => `^(${folders.join('|')})/`;

module.exports = {
  forbidden: [
    ...PIPELINE.slice(0, -1).map((folder, at) => ({
      name: `${folder} imports from later in the pipeline`,
      severity: 'error',
      from: { path: anyOf([folder]) },
      to: { path: anyOf(PIPELINE.slice(at + 1)) },
    })),
    {
      name: 'the reader must stay blind to keys, logic and models',
      severity: 'error',
      from: { path: '^src/read/' },
      to: { path: anyOf(PIPELINE), pathNot: '^src/(read/|common/|logic/wording)' },
    },
    {
      name: 'the judge must stay blind to keys and logic',
      severity: 'error',
      from: { path: '^src/judge/' },
      to: { path: '^src/(logic|solve|sets)/', pathNot: '^src/logic/wording' },
    },
    {
      name: 'a folder has no place in the pipeline',
      severity: 'error',
      from: { path: '^src/.+/', pathNot: anyOf(PIPELINE) },
      to: {},
    },
    { name: 'import cycle', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: 'node_modules' } },
};
