import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const root = new URL('../../', import.meta.url)

/**
 * Bundles programs that import the built package, by name, as `folder/NAME.mjs`. A server then starts in half the
 * time, most of which goes into finding and reading some 1,500 modules.
 */
export async function bundle(entryPoints, folder) {
  symlinkSync(new URL('node_modules', root), join(folder, 'node_modules'))
  await build({
    absWorkingDir: fileURLToPath(root),
    entryPoints,
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    platform: 'node',
    format: 'esm',
    // The first two load files that lie beside them, and the third is large and seldom needed.
    external: ['@electric-sql/pglite', 'fs-native-extensions', '@graphql-yoga/render-graphiql'],
    // The package finds its own files from this module's address.
    define: { 'import.meta.url': JSON.stringify(new URL('dist/lib/package-file.js', root)) },
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  })
}
