// A folder of src/ may import only from the lines above it.
const layers = [
  ['lib'],
  ['db', 'models', 'tracing'],
  ['events', 'jobs', 'blobs'],
  ['access'],
  ['catalog', 'search', 'usage'],
  ['documents'],
  ['sessions', 'knowledge'],
  ['recordings', 'memory'],
  ['tools', 'context', 'automation', 'chats'],
  ['loop'],
  ['worker'],
  ['evals'],
  ['admin'],
  ['graphql', 'protocols'],
  ['server'],
]

const mayOnlyImport = (folder, allowed) => ({
  name: `layer-${folder}`,
  severity: 'error',
  from: { path: `^src/${folder}/` },
  to: { path: '^src/', pathNot: `^src/(${[folder, ...allowed].join('|')})/` },
})

module.exports = {
  forbidden: [
    ...layers.flatMap((layer, depth) => layer.map((folder) => mayOnlyImport(folder, layers.slice(0, depth).flat()))),
    mayOnlyImport('client', ['lib']),
    mayOnlyImport('daemon', ['client', 'lib']),
    {
      name: 'no-sql-in-the-loop',
      severity: 'error',
      from: { path: '^src/loop/' },
      to: { path: '^src/(db|jobs)/|kysely' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true },
    },
    {
      name: 'no-dev-dependencies',
      severity: 'error',
      from: { path: '^src/' },
      to: { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['type-only', 'npm-peer'], pathNot: '@types/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
}
