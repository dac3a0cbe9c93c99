import { startReceiver } from '../webhooks/support/receiver.ts'

const plain = (value) =>
  value.arrayValue?.values.map(plain) ?? ('intValue' in value ? Number(value.intValue) : Object.values(value)[0])
const asObject = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, plain(value)]))

/** Takes OTLP over HTTP, as JSON. */
export async function startCollector() {
  const receiver = await startReceiver((response, { path }) =>
    response.writeHead(path === '/v1/traces' ? 200 : 404).end('{}'),
  )
  const spans = () =>
    receiver.requests
      .flatMap(({ body }) => JSON.parse(body).resourceSpans)
      .flatMap(({ resource, scopeSpans }) =>
        scopeSpans.flatMap(({ spans }) =>
          spans.map((span) => ({ ...span, ...asObject(resource.attributes), ...asObject(span.attributes) })),
        ),
      )
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: new URL(receiver.url).origin,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_BSP_SCHEDULE_DELAY: '20',
  }
  return { ...receiver, receiver, spans, env }
}
