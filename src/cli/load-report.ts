import type { LeftOut } from './folder.js'

/** A file's name can neither drive the terminal nor pass for a line of its own. */
export const inertLine = (text: string) => text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, '\uFFFD')

export const say = (line: string) => process.stdout.write(`${inertLine(line)}\n`)

const sparseMs = 5000

/** Writes a load's progress and notices to standard error, and its summary to standard output. */
export class LoadReport {
  readonly counts = { created: 0, updated: 0, unchanged: 0, deleted: 0, 'left out': 0, failed: 0 }
  private progressLine = ''
  private loggedAt = Number.NEGATIVE_INFINITY

  constructor(private readonly subject: string) {}

  progress(doing: string, done: number, total: number): void {
    const line = `${doing}: ${done} of ${total}`
    if (process.stderr.isTTY) this.draw(line)
    else if (performance.now() - this.loggedAt >= sparseMs) {
      this.loggedAt = performance.now()
      this.note(line)
    }
  }

  clearProgress(): void {
    this.draw('')
  }

  note(text: string): void {
    const { progressLine } = this
    this.draw('')
    process.stderr.write(`${inertLine(text)}\n`)
    this.draw(progressLine)
  }

  leaveOut(path: string, { kind, why }: LeftOut): void {
    if (kind === 'failed') this.fail(path, why)
    else if (kind !== 'hidden') {
      this.counts['left out']++
      this.note(`Left out ${path}: ${why}`)
    }
  }

  fail(path: string, why: string): void {
    this.counts.failed++
    this.note(`Failed ${path}: ${why}`)
  }

  /** Runs the load. One that breaks off still says how far it came, if it did anything. */
  async around(load: () => Promise<void>): Promise<void> {
    try {
      await load()
    } finally {
      this.draw('')
      const counts = Object.entries(this.counts)
      const shown = counts
        .filter(([, count], index) => index < 3 || count > 0)
        .map(([what, count]) => `${count} ${what}`)
      if (counts.some(([, count]) => count > 0)) process.stdout.write(`${this.subject}: ${shown.join(', ')}.\n`)
      if (this.counts.failed > 0) process.exitCode = 1
    }
  }

  private draw(line: string): void {
    if (line || this.progressLine) process.stderr.write(`\r\x1b[K${line}`)
    this.progressLine = line
  }
}
