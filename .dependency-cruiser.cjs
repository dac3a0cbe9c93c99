// A folder of src/ may import only from the lines above it.
const layers = [
  ['lib'],
  ['models'],
  ['db'],
  ['events', 'jobs'],
  ['access'],
  ['catalog', 'knowledge'],
  ['sessions'],
  ['tools', 'context', 'automation'],
  ['worker', 'admin'],
  ['graphql', 'streams'],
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
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    {
      name: 'no-dev-dependencies',
      severity: 'error',
      from: { path: '^src/' },
      to: { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['type-only'], pathNot: '@types/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
}
