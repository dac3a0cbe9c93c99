export interface TraceSettings {
  protocol: 'http/protobuf' | 'http/json'
  /** Undefined leaves it to the exporter's default. */
  url: string | undefined
  serviceName: string | undefined
  capturesContent: boolean
}

/**
 * Undefined if the standard variables do not turn tracing on. The SDK reads the rest of them itself. They may be meant
 * for other programs too, so one that cannot be followed leaves tracing off with a warning.
 */
export function readTraceSettings(env: NodeJS.ProcessEnv, warn: (text: string) => void): TraceSettings | undefined {
  const given = (name: string) => env[`OTEL_${name}`]?.trim() || undefined
  const [base, exporters] = [
    given('EXPORTER_OTLP_ENDPOINT'),
    given('TRACES_EXPORTER')
      ?.toLowerCase()
      .split(/\s*,\s*/),
  ]
  const url = given('EXPORTER_OTLP_TRACES_ENDPOINT') ?? (base && `${base.replace(/\/$/, '')}/v1/traces`)
  if (given('SDK_DISABLED')?.toLowerCase() === 'true' || exporters?.includes('none') || !(url || exporters))
    return undefined

  const protocol = (
    given('EXPORTER_OTLP_TRACES_PROTOCOL') ??
    given('EXPORTER_OTLP_PROTOCOL') ??
    'http/protobuf'
  ).toLowerCase()
  const off = (why: string) => void warn(`No traces are sent. ${why}`)
  if (exporters && !exporters.includes('otlp')) return off('OTEL_TRACES_EXPORTER must be otlp or none.')
  if (protocol !== 'http/protobuf' && protocol !== 'http/json')
    return off('OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf or http/json. Collectors take these on port 4318.')
  if (url && !(/^https?:\/\//i.test(url) && URL.canParse(url)))
    return off('OTEL_EXPORTER_OTLP_ENDPOINT must be an http or https URL.')
  const capturesContent = /^(true|span_only|span_and_event)$/i.test(
    given('INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT') ?? '',
  )
  return { protocol, url, serviceName: given('SERVICE_NAME'), capturesContent }
}
