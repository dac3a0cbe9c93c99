import { readFileSync } from 'node:fs'

/** A file that ships with Runwire, by its path from the package's root. */
export const packageFile = (path: string) => new URL(`../../${path}`, import.meta.url)

export const { version, description }: { version: string; description: string } = JSON.parse(
  readFileSync(packageFile('package.json'), 'utf8'),
)
