import { createHash } from 'node:crypto'
import {
  type Context,
  defaultTextMapGetter,
  defaultTextMapSetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api'
import { W3CTraceContextPropagator } from '@opentelemetry/core'
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources'
import { BasicTracerProvider, BatchSpanProcessor, type SpanExporter } from '@opentelemetry/sdk-trace-base'
import type { Log } from '../lib/log.js'
import { version } from '../lib/package-file.js'
import type { Attributes, PastSpan, TracedTask, TraceHeaders, Tracer } from '../lib/tracer.js'
import { atMost } from '../lib/wait.js'
import type { TraceSettings } from './settings.js'

const propagator = new W3CTraceContextPropagator()
const hexOf = (id: string, digits: number) => createHash('sha256').update(id).digest('hex').slice(-digits)
const given = (attributes: Attributes = {}) =>
  Object.fromEntries(Object.entries(attributes).flatMap(([name, value]) => (value == null ? [] : [[name, value]])))

/** The SDK keeps failures to itself. This logs one for each spell of them, without the collector's words. */
async function exporterFor({ protocol, url }: TraceSettings, log: Log): Promise<SpanExporter> {
  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'))
  const exporter = new OTLPTraceExporter({ url })
  let isFailing = false
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        const { error } = result
        if (error && !isFailing)
          log.warn({ cause: 'code' in error ? error.code : error.name }, 'Spans could not be sent to the collector')
        isFailing = error !== undefined
        done(result)
      }),
    shutdown: () => exporter.shutdown(),
  }
}

/** It registers nothing globally, so an application that embeds the server keeps its own set-up. */
export async function startTracer(settings: TraceSettings, log: Log): Promise<Tracer> {
  let next = { taskId: '', id: '' }
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': settings.serviceName ?? 'runwire', 'service.version': version }))
      .merge(detectResources({ detectors: [envDetector] })),
    idGenerator: { generateTraceId: () => hexOf(`trace ${next.taskId}`, 32), generateSpanId: () => hexOf(next.id, 16) },
    spanProcessors: [new BatchSpanProcessor(await exporterFor(settings, log))],
  })
  const tracer = provider.getTracer('runwire', version)

  /** A span that is never ended is never sent, so starting one only works out its ids and whether it is sampled. */
  function start(task: TracedTask, { id, name = '', isClient, start: startTime }: Partial<PastSpan> & { id: string }) {
    const parent: Context =
      id === task.id
        ? propagator.extract(ROOT_CONTEXT, task.trace ?? {}, defaultTextMapGetter)
        : trace.setSpan(ROOT_CONTEXT, start(task, { id: task.id }))
    next = { taskId: task.id, id }
    return tracer.startSpan(name, { kind: isClient ? SpanKind.CLIENT : SpanKind.INTERNAL, startTime }, parent)
  }

  return {
    record(task, past) {
      const span = start(task, past)
      if (!span.isRecording()) return
      span.setAttributes(
        given({ ...past.attributes, 'error.type': past.error, ...(settings.capturesContent && past.content?.()) }),
      )
      if (past.error) span.setStatus({ code: SpanStatusCode.ERROR })
      span.end(past.end)
    },
    headersFor(task, id) {
      const headers = {}
      propagator.inject(trace.setSpan(ROOT_CONTEXT, start(task, { id })), headers, defaultTextMapSetter)
      return headers as TraceHeaders
    },
    stop: () =>
      atMost(
        3000,
        provider.shutdown().catch(() => {}),
      ),
  }
}
