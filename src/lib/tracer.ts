/** W3C Trace Context, by its headers' names. */
export type TraceHeaders = { traceparent: string; tracestate?: string }

/** The ids of a task's spans follow from this, so any node can add to its trace at any time. */
export interface TracedTask {
  id: string
  trace?: TraceHeaders | null
}

export type Attributes = Record<string, string | number | boolean | string[] | null | undefined>

export interface PastSpan {
  /** What it stands for, such as a call. The task's own id makes it the parent of all the others. */
  id: string
  name: string
  /** It is a request to another service. */
  isClient?: boolean
  start: Date | number
  end: Date | number
  /** One word for the kind of failure, and never a message, which might quote the conversation. */
  error?: string | null
  attributes: Attributes
  /** The attributes that hold conversation text. They are asked for only if the operator wants them. */
  content?(): Attributes
}

export interface Tracer {
  record(task: TracedTask, span: PastSpan): void
  /** Makes the span of this id the parent of another service's. */
  headersFor(task: TracedTask, id: string): TraceHeaders
  /** Sends what is left. */
  stop(): Promise<void>
}

/** Undefined unless they can be stored and sent on as headers. */
export function traceHeadersIn({ traceparent, tracestate }: Record<string, unknown>): TraceHeaders | undefined {
  if (typeof traceparent !== 'string' || !/^[ -~]{55,200}$/.test(traceparent)) return undefined
  return { traceparent, ...(typeof tracestate === 'string' && /^[ -~]{1,512}$/.test(tracestate) && { tracestate }) }
}
