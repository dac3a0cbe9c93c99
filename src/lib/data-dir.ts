import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, SetupError } from './errors.js'

type FileName = 'admin-token' | 'secret' | 'url'

/** The folder in which a server keeps what it generates, and where the commands on the same machine find it. */
export class DataDir {
  constructor(readonly path: string) {}

  pathOf(name: FileName): string {
    return join(this.path, name)
  }

  create(): void {
    try {
      mkdirSync(this.path, { recursive: true, mode: 0o700 })
    } catch (error) {
      throw new SetupError(`RUNWIRE_DATA_DIR cannot be created: ${messageOf(error)}`)
    }
  }

  read(name: FileName): string | undefined {
    return (existsSync(this.pathOf(name)) && readFileSync(this.pathOf(name), 'utf8').trim()) || undefined
  }

  /** For its owner alone, and whole or not at all. */
  write(name: FileName, value: string): string {
    this.create()
    const unfinished = `${this.pathOf(name)}.${process.pid}`
    writeFileSync(unfinished, `${value}\n`, { mode: 0o600 })
    renameSync(unfinished, this.pathOf(name))
    return value
  }
}
