/** The first SIGINT or SIGTERM asks for a stop, and a later one for a stop at once. */
export function onStopSignals(stop: () => void, stopNow: () => void): void {
  let askedAt: number | undefined
  const heard = () => {
    if (askedAt === undefined) {
      askedAt = performance.now()
      stop()
    } else if (performance.now() - askedAt > 1000) {
      // Not sooner, since npm passes on the Ctrl-C that the terminal has already sent.
      stopNow()
    }
  }
  process.on('SIGTERM', heard).on('SIGINT', heard)
}
