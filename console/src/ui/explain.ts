import { RunwireError } from 'runwire/client'
import { inFull } from './format.js'

/** `maxCostUsd` as `max cost usd`. */
const spelledOut = (name: string) => name.replace(/[A-Z]/g, ' $&').toLowerCase()

const names: Record<string, string> = {
  endUserDailyBudgetUsd: 'daily budget for an end user',
  monthlyBudgetUsd: 'monthly budget',
  maxCostUsd: 'cost limit',
  outputSchema: 'the schema',
  idempotencyKey: 'request',
}

export function inBytes(bytes: number): string {
  const [unit, size] = bytes >= 2 ** 20 ? ['MB', 2 ** 20] : bytes >= 1024 ? ['KB', 1024] : ['bytes', 1]
  return `${inFull(Math.round((bytes / size) * 10) / 10)} ${unit}`
}

/** A message of the API in a person's words: no names of fields or settings, and sizes that can be read. */
export function inPlainWords(message: string): string {
  const text = message
    .replace(
      /^The size of (.+) in bytes is over the limit of (\d+) \(\w+\)\./,
      (_all, what: string, most: string) =>
        `${/^frames/.test(what) ? 'the image' : what.replace(/^(?!the )/, 'the ')} is too large. The most is ${inBytes(Number(most))}.`,
    )
    .replace(/ \(RUNWIRE_\w+\)/, '')
    .replace(/(?<![\w"/.-])[a-z]{2,}(?:[A-Z][a-z]+)+(?![\w"/-])/g, (name) => names[name] ?? spelledOut(name))
  return text.charAt(0).toUpperCase() + text.slice(1)
}

/** What to tell a person of a failure. */
export function explain(error: Error): string {
  if (error.name === 'TimeoutError') return 'The server took too long to answer.'
  return error instanceof RunwireError ? inPlainWords(error.message) : error.message
}
