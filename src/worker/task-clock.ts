/** Counts down what is left of a task's `timeoutSeconds`. */
export class TaskClock {
  private timer: NodeJS.Timeout | undefined
  private startedAt = 0

  constructor(
    private leftMs: number,
    private readonly onTimeOut: () => void,
  ) {}

  start(): void {
    this.startedAt = performance.now()
    this.timer = setTimeout(this.onTimeOut, Math.max(0, this.leftMs))
  }

  stop(): void {
    clearTimeout(this.timer)
    this.leftMs -= performance.now() - this.startedAt
  }
}
