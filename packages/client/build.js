// Makes this package's dist/ from the repository's source, and from the declarations that `npm install` made there.
import { cpSync, rmSync, statSync } from 'node:fs'
import { build } from 'esbuild'

rmSync('dist', { recursive: true, force: true })
await build({
  entryPoints: ['../../src/client/index.ts', '../../src/client/react.ts'],
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2023',
  packages: 'external',
})
const filter = (path) => path.endsWith('.d.ts') || statSync(path).isDirectory()
for (const folder of ['client', 'lib']) cpSync(`../../dist/${folder}`, `dist/${folder}`, { recursive: true, filter })
cpSync('../../LICENSE', 'dist/LICENSE')
