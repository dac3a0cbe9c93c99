import { messageOf } from '../lib/errors.js'
import { converse } from './claude/converse.js'
import { capped } from './claude/permissions.js'
import { furnish } from './directories/furnish.js'
import { openWorkDir } from './directories/work-dir.js'
import { type Ending, Reporter } from './reporting/reporter.js'
import type { Claim, DaemonSettings } from './settings.js'

interface Signals {
  /** Ends the work, and reports the reason. */
  end: AbortSignal
  /** Gives the program no time to end itself. */
  hurry: AbortSignal
  /** Gives up on the server. */
  leave: AbortSignal
}

export async function runClaim(settings: DaemonSettings, claim: Claim, { end, hurry, leave }: Signals): Promise<void> {
  const { log } = settings
  const reporter = new Reporter(settings, claim, leave)
  const halt = new AbortController()
  const onEnd = () => halt.abort(end.reason)
  end.addEventListener('abort', onEnd)
  reporter.stopped.addEventListener('abort', () => halt.abort(reporter.stopped.reason))
  const { signal } = halt

  async function work(): Promise<Ending> {
    await reporter.begin()
    signal.throwIfAborted()
    const dir = await openWorkDir(settings, claim, signal)
    try {
      log.info({ agent: claim.agentName, workDir: dir.path }, 'A task has started.')
      reporter.note({ workDir: dir.path })
      const permissions = capped(claim.runtimeConfig, settings.cap)
      const instructionsFile = await furnish(dir.path, claim, log)
      return await converse(settings, { claim, dir, permissions, instructionsFile, reporter, signal, hurry })
    } finally {
      await dir.close()
    }
  }

  const ending = await work().catch((error: unknown): Ending => ({ error: messageOf(signal.reason ?? error) }))
  end.removeEventListener('abort', onEnd)
  const status = await reporter.finish(ending)
  log.info({ status, reason: ending.error }, 'A task has ended.')
}
