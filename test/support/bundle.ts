import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const root = new URL('../../', import.meta.url)

/**
 * Bundles a program that imports the built package into `folder`, and gives the path to start it by.
 * One file loads much faster than the many that it is made of.
 */
export async function bundle(program, folder) {
  const outfile = join(folder, 'bundle.mjs')
  symlinkSync(new URL('node_modules', root), join(folder, 'node_modules'))
  await build({
    absWorkingDir: fileURLToPath(root),
    entryPoints: [program],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    // The first two load files that lie beside them, and the third is large and seldom needed.
    external: ['@electric-sql/pglite', 'fs-native-extensions', '@graphql-yoga/render-graphiql'],
    // The package finds its own files from this module's address.
    define: { 'import.meta.url': JSON.stringify(new URL('dist/lib/package-file.js', root)) },
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  })
  return outfile
}
