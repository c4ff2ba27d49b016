// A directory may import only from the rows below its own. docs/architecture.md explains the order.
const layers = [
  ['demo', 'examples'],
  ['components'],
  ['src/cli'],
  ['src/evals'],
  ['src/vite'],
  ['src/node', 'src/testing', 'src/index.ts'],
  ['src/composition'],
  ['src/compat'],
  ['src/assistant'],
  ['src/agents'],
  ['src/maps'],
  ['src/skills'],
  ['src/models'],
  ['src/tools', 'src/storage'],
  ['src/conversation'],
  ['src/utils'],
];

const toPattern = (directories) => `^(${directories.join('|')})(/|$)`;

const layerRules = layers.slice(1).map((directories, index) => ({
  name: `layer-order:${directories.join(',')}`,
  severity: 'error',
  from: { path: toPattern(directories) },
  to: { path: toPattern(layers.slice(0, index + 1).flat()) },
}));

export default {
  forbidden: [
    { name: 'no-circular', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'agent-core-without-maps',
      severity: 'error',
      from: { path: '^src/agents/' },
      to: { path: '^src/maps/' },
    },
    ...layerRules,
  ],
  options: {
    // Includes type-only imports.
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    includeOnly: '^(src|components|demo|examples)/',
    exclude: 'node_modules',
  },
};
