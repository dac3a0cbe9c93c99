import { backoffMs } from '../../lib/wait.js'

interface Patient<Target> {
  error: Error
  /** The latest that was turned away, whose credentials the next check uses. */
  target: Target
  askedAt: number
  checks: number
  timer?: NodeJS.Timeout
}

const longestWaitMs = 30_000
const forgetAfterMs = 3_600_000

/** The servers that hang. No task waits for one: it is checked in the background until it answers. */
export class SickBay<Target> {
  private readonly patients = new Map<string, Patient<Target>>()

  constructor(private readonly check: (target: Target) => Promise<unknown>) {}

  admit(stamp: string, target: Target, error: Error): void {
    if (this.patients.has(stamp)) return
    const patient = { error, target, askedAt: performance.now(), checks: 0 }
    this.patients.set(stamp, patient)
    this.checkLater(stamp, patient)
  }

  holds = (stamp: string) => this.patients.has(stamp)

  /** Throws what the server is sick of, if it is. */
  turnAway(stamp: string, target: Target): void {
    const patient = this.patients.get(stamp)
    if (patient) throw Object.assign(patient, { target, askedAt: performance.now() }).error
  }

  discharge(matches: (stamp: string, target: Target) => boolean): void {
    for (const [stamp, { target, timer }] of this.patients) {
      if (!matches(stamp, target)) continue
      clearTimeout(timer)
      this.patients.delete(stamp)
    }
  }

  private checkLater(stamp: string, patient: Patient<Target>): void {
    const check = async () => {
      if (performance.now() - patient.askedAt > forgetAfterMs) return this.discharge((one) => one === stamp)
      await this.check(patient.target).catch(() => {})
      if (this.patients.get(stamp) === patient) this.checkLater(stamp, patient)
    }
    patient.timer = setTimeout(check, backoffMs(patient.checks++, 1000, longestWaitMs)).unref()
  }
}
