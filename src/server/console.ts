import { readdir, readFile } from 'node:fs/promises'
import { extname } from 'node:path'
import type { Context } from 'hono'
import { packageFile } from '../lib/package-file.js'
import { answer } from '../protocols/http.js'

const contentTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
}

const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const built = (path: string) => packageFile(`dist/console/${path}`)

/** Serves `/` and `/assets/*`. A path is only compared with the names of the built files, so it reaches no other. */
export async function serveConsole({ req: { path } }: Context): Promise<Response> {
  const assets = await readdir(built('assets')).catch(() => undefined)
  if (!assets) return answer(404, 'The console is not built: run `npm run build`. The API is at /graphql.\n')
  const file = path === '/' ? 'index.html' : assets.map((name) => `assets/${name}`).find((name) => path === `/${name}`)
  if (!file) return answer(404, 'Not found.\n')
  const body = await readFile(built(file))
  const headers = {
    'content-type': contentTypes[extname(file)] ?? 'application/octet-stream',
    'content-length': String(body.length),
    // An asset's name holds the hash of its content.
    'cache-control': path === '/' ? 'no-cache' : 'public, max-age=31536000, immutable',
    'content-security-policy': policy,
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
  }
  return new Response(body, { headers })
}

/** `runwire/client` as one module, for a page with no bundler. */
export async function serveClient(): Promise<Response> {
  const body = await readFile(packageFile('dist/browser/client.js'))
  const headers = {
    'content-type': 'text/javascript; charset=utf-8',
    'content-length': String(body.length),
    'cache-control': 'public, max-age=600',
    'access-control-allow-origin': '*',
  }
  return new Response(body, { headers })
}
