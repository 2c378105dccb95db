// Data takes one way: python → libraries → ops → engine → backends, while trace listens and ui asks runtime.
// Each layer lists the others that it may import. docs/architecture.md says what each is for.
const LAYERS = {
  engine: [],
  backends: ['engine'],
  ops: ['engine'],
  python: [],
  formats: ['engine/(dtype|floats|layout)'],
  libraries: ['python', 'ops', 'engine', 'trace', 'formats', 'pictures/text'],
  trace: ['python', 'engine', 'libraries/tensor-value'],
  pictures: ['engine/(dtype|floats|layout|session)'],
  hints: ['pictures', 'trace', 'python', 'ops', 'engine', 'libraries/tensor-value'],
  runtime: ['pictures', 'hints', 'trace', 'libraries', 'formats', 'python', 'ops', 'engine', 'backends'],
  notebook: ['pictures', 'formats', 'python/syntax', 'engine/layout'],
  learning: ['notebook'],
  ui: [
    'learning',
    'notebook',
    'pictures',
    'formats',
    'runtime/(limits|notebook/(client|messages|worker))',
    'engine/(dtype|layout)',
  ],
  'service-worker': [],
  package: ['runtime/run'],
  cli: ['runtime', 'notebook', 'pictures/phrase', 'formats/limits', 'python/syntax/source'],
};

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, allowed]) => ({
      name: `${layer}-keeps-to-its-layer`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: '^src/', pathNot: [layer, ...allowed].map((path) => `^src/${path}`) },
    })),
    {
      name: 'only-the-stridescope-module-reads-the-trace',
      severity: 'error',
      from: { path: '^src/libraries/', pathNot: '^src/libraries/stridescope/' },
      to: { path: '^src/trace/' },
    },
    {
      name: 'only-the-page-uses-the-browser-libraries',
      severity: 'error',
      from: { pathNot: '^src/ui/' },
      to: { path: 'node_modules/(react|zustand|d3|monaco-editor)' },
    },
    {
      // Types may refer to each other, as a value does to its type. They are gone before anything runs.
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
