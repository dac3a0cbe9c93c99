// Installs the committed tree outside the checkout, from a tarball and from a git URL, and uses it as a newcomer would.
import { deepEqual, doesNotMatch, equal, match, ok } from 'node:assert/strict'
import { execFile } from 'node:child_process'
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { startProcess } from '../support/processes.ts'

const scratch = mkdtempSync(join(tmpdir(), 'runwire-package-'))
const project = join(scratch, 'backend')
mkdirSync(project)
// Nothing that leads back to the checkout, and no setting of Runwire's.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(RUNWIRE|DATABASE|ANTHROPIC|OPENAI|OLLAMA|npm_(?!config_(registry|cache)))/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.includes('node_modules'))
    .join(':'),
}
const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout

async function expectToServe(cwd) {
  // npx does not pass a signal on through its shell, so the whole group is ended.
  const server = startProcess(
    ['--no-install', 'runwire', 'serve'],
    { ...env, PORT: '0' },
    { cwd, program: 'npx', detached: true },
  )
  try {
    const [url] = await server.printed(/http:\/\/[\d.]+:\d+/)
    match(await run(cwd, 'npx', '--no-install', 'runwire', 'chat', 'Hello'), /You wrote: "Hello"/)
    const [, script] = (await (await fetch(url)).text()).match(/<script[^>]* src="([^"]+)"/)
    const response = await fetch(new URL(script, `${url}/`))
    ok(response.ok && (await response.text()).length > 10_000, "The console's script is served.")
  } finally {
    process.kill(-server.child.pid, 'SIGTERM')
    await server.exited
  }
}

async function expectToEmbed(cwd) {
  // The declarations are made without following imports, and a type that needed one comes out as `any`.
  const dist = join(cwd, 'node_modules/runwire/dist')
  for (const name of readdirSync(dist, { recursive: true }).filter((name) => name.endsWith('.d.ts')))
    doesNotMatch(readFileSync(join(dist, name), 'utf8').replace(/\/\*.*?\*\//gs, ''), /\bany\b/, `${name} has an any.`)
  copyFileSync('test/package/application.ts', join(cwd, 'application.ts'))
  const types = ['--typeRoots', resolve('node_modules/@types'), '--types', 'node']
  await run(
    cwd,
    resolve('node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    ...types,
    'application.ts',
  )
  equal(await run(cwd, 'node', 'application.js'), 'HELLO\n')
}

function expectLinksToLead(folder) {
  const pages = readdirSync(folder, { recursive: true }).filter((path) =>
    /^(README|docs\/.*|examples\/.*)\.md$/.test(path),
  )
  for (const page of pages)
    for (const [, link] of readFileSync(join(folder, page), 'utf8').matchAll(/\]\((?!http|#)([^)#]+)/g))
      ok(existsSync(join(folder, dirname(page), link)), `${page} links to ${link}, which is not in the package.`)
}

async function expectClientToStandAlone() {
  const cwd = join(scratch, 'frontend')
  mkdirSync(cwd)
  const packed = await run('.', 'npm', 'pack', './packages/client', '--silent', '--pack-destination', cwd)
  const tarball = join(cwd, packed.trim().split('\n').at(-1))
  await run('.', resolve('node_modules/.bin/publint'), '--strict', tarball)
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }')
  await run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', tarball, 'react')
  deepEqual(
    readdirSync(join(cwd, 'node_modules')).filter((name) => !name.startsWith('.')),
    ['@graphql-typed-document-node', 'graphql', 'graphql-ws', 'react', 'runwire-client', 'ws'],
  )
  writeFileSync(
    join(cwd, 'page.ts'),
    `import { Client } from 'runwire-client'
    import { useChat } from 'runwire-client/react'
    const client = new Client('http://localhost', 'token')
    export const useText = (): string | undefined => useChat(client, { agentId: 'a' }).draft?.text`,
  )
  const types = ['--typeRoots', resolve('node_modules/@types'), '--types', 'node', '--skipLibCheck']
  await run(
    cwd,
    resolve('node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    ...types,
    'page.ts',
  )
  await run(cwd, 'node', 'page.js')
  // As a bundler would, this fails on an import that the package does not declare.
  await run(cwd, resolve('node_modules/.bin/esbuild'), 'page.js', '--bundle', '--outfile=bundle.js')
}

/** Only Runwire itself is installed anew. Its dependencies, which take the time, stay from the last. */
async function install(name, ...sources) {
  for (const path of ['node_modules/runwire', 'node_modules/.package-lock.json', 'package-lock.json'])
    rmSync(join(project, path), { recursive: true, force: true })
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }')
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', '--allow-git=root', ...sources)
  await expectToServe(project)
  console.log(`Installed from ${name}, it serves the API and the console.`)
}

try {
  // `npm ci` has just run `prepare`, and the install from git runs it again.
  const packed = await run('.', 'npm', 'pack', '--ignore-scripts', '--silent', '--pack-destination', project)
  const tarball = join(project, packed.trim().split('\n').at(-1))
  await run('.', resolve('node_modules/.bin/publint'), '--strict', tarball)
  // An application may have another graphql than Runwire's.
  await install('a tarball', tarball, 'graphql@17')
  expectLinksToLead(join(project, 'node_modules/runwire'))
  await expectToEmbed(project)
  console.log('A typed application embeds it.')
  await expectClientToStandAlone()
  console.log('The client installs without the server.')
  // This installs the development dependencies and builds again, which takes longer than all the rest.
  if (!process.argv.includes('--tarball-only')) {
    const commit = (await run('.', 'git', 'rev-parse', 'HEAD')).trim()
    await install('git', `git+${pathToFileURL('.').href.replace(/\/$/, '')}#${commit}`, 'graphql@17')
  }
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
