import { onTestFinished, test as pureTest } from 'vitest'
import { readTraceSettings } from '../../src/tracing/settings.ts'
import { startHttpServer } from '../mcp/support/http-server.ts'
import { configFile } from '../mcp/support/mcp.ts'
import { startBackend } from '../support/backend.ts'
import { startCollector } from '../support/collector.ts'
import { asModule, examplesIn } from '../support/docs.ts'
import { nodeFlags } from '../support/node-flags.ts'
import { startProcess } from '../support/processes.ts'
import { calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { testOnEitherDatabase as test } from './support/cluster.ts'

const [traceId, callerId] = ['4bf92f3577b34da6a3ce929d0e0e4736', '00f067aa0ba902b7']

async function send(api, agentId, flags = '01') {
  const query = `mutation { sendMessage(input: { agentId: "${agentId}", text: "Private words" }) { task { id } } }`
  const response = await api.post(
    { query },
    { traceparent: `00-${traceId}-${callerId}-${flags}`, tracestate: 'vendor=1' },
  )
  return (await response.json()).data.sendMessage.task.id
}

test("one trace runs from the caller's through a crash, a wait, tools and a delegation, and holds no text", async ({
  cluster,
  expect,
}) => {
  const [collector, remote] = [await startCollector(), await startHttpServer()]
  onTestFinished(() => [collector, remote].forEach((one) => void one.close()))
  const env = {
    ...collector.env,
    RUNWIRE_ALLOWED_HOSTS: '127.0.0.1',
    RUNWIRE_MCP_CONFIG: configFile({ far: { url: remote.url } }),
  }
  const first = await cluster.start('all', env)
  const backend = await startBackend(first.api, (response) => response.end('Private result'))
  const child = await cluster.agent(first.api, ['Private answer'], { name: 'Helper' })
  const calls = calling(
    [backend.name, { said: 'Private' }],
    ['mcp__far__echo', { message: 'Private' }],
    ['delegate', { agent: 'Helper', prompt: 'Private' }],
  )
  const settings = { name: 'Support', tools: ['*'], toolPolicies: [{ tools: backend.name, policy: 'ASK' }] }
  const { agentId, model } = await cluster.agent(first.api, [stalling('Private'), calls, 'Private end'], settings)
  const taskId = await send(first.api, agentId)
  await first.api.followTask(taskId).untilText('Private')
  await first.kill()
  if (cluster.store.env.DATABASE_URL) await cluster.expireLeases()

  const { api } = await cluster.start('all', env)
  const stream = api.followTask(taskId)
  await api.decide((await stream.until('InputRequested')).toolUses[0].id, true)
  await stream.all()
  const named = (name) => collector.spans().filter((span) => span.name === name)
  await expect.poll(() => named('invoke_agent Support')).toHaveLength(1)

  const [[root], [helper], [delegate]] = ['invoke_agent Support', 'invoke_agent Helper', 'execute_tool delegate'].map(
    named,
  )
  expect([...new Set(collector.spans().map((span) => span.traceId))]).toEqual([traceId])
  expect(root).toMatchObject({
    parentSpanId: callerId,
    'service.name': 'runwire',
    'gen_ai.agent.version': '1',
    'runwire.task.id': taskId,
  })
  expect(helper.parentSpanId).toBe(delegate.spanId)
  const children = collector.spans().filter(({ parentSpanId }) => parentSpanId === root.spanId)
  expect(children.map(({ name, 'error.type': error = '' }) => `${name} ${error}`.trim()).sort()).toEqual([
    ...Array(2).fill(`chat ${model.name}`),
    ...['delegate', 'mcp__far__echo', backend.name].map((name) => `execute_tool ${name}`),
    ...['queue', 'run', 'run', 'run', 'run RUNTIME_LOST', 'wait', 'wait', 'wait'],
  ])
  expect(named(`chat ${child.model.name}`)).toMatchObject([
    {
      kind: 3,
      parentSpanId: helper.spanId,
      'gen_ai.provider.name': 'anthropic',
      'gen_ai.usage.input_tokens': 10,
      'gen_ai.response.finish_reasons': ['stop'],
    },
  ])
  const headersOf = (tool) => ({
    traceparent: `00-${traceId}-${named(`execute_tool ${tool}`)[0].spanId}-01`,
    tracestate: 'vendor=1',
  })
  expect(backend.requests[0].headers).toMatchObject(headersOf(backend.name))
  expect(remote.requests.find(({ method }) => method === 'tools/call').meta).toMatchObject(headersOf('mcp__far__echo'))
  expect(JSON.stringify(collector.requests.map(({ body }) => body))).not.toContain('Private')
})

test("text is sent when asked for, the caller's sampling holds, and a collector that hangs delays nothing", async ({
  cluster,
  expect,
}) => {
  const collector = await startCollector()
  onTestFinished(() => collector.close())
  const node = await cluster.start('all', {
    ...collector.env,
    OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'true',
  })
  const { api } = node
  const { agentId, model } = await cluster.agent(api, ['Unsampled', 'Sampled'])
  await api.settled(await send(api, agentId, '00'))
  await api.turn({ agentId, text: 'No parent' })
  await expect.poll(() => collector.spans().length).toBe(4)
  expect(collector.spans().filter((span) => span.traceId === traceId)).toEqual([])
  const chat = collector.spans().find(({ name }) => name === `chat ${model.name}`)
  expect(['input', 'output'].map((side) => JSON.parse(chat[`gen_ai.${side}.messages`]))).toEqual([
    [{ role: 'user', parts: [{ type: 'text', content: 'No parent' }] }],
    [{ role: 'assistant', parts: [{ type: 'text', content: 'Sampled' }], finish_reason: 'stop' }],
  ])

  collector.receiver.answer = () => {}
  expect((await api.turn({ agentId })).status).toBe('COMPLETED')
  expect((await node.kill('SIGTERM')).code).toBe(0)
})

test('the SDK is loaded only under the settings of docs/traces.md', async ({ cluster, expect }) => {
  const program = `
    import { createRequire } from 'node:module'
    import { createServer } from 'runwire'
    const server = await createServer()
    console.log(Object.keys(createRequire(import.meta.url).cache).some((path) => /@opentelemetry.(?!api)/.test(path)))
    await server.stop()`
  const documented = Object.fromEntries(
    examplesIn('docs/traces.md', 'sh')[0]
      .match(/OTEL_\w+=\S+/g)
      .map((pair) => pair.split('=')),
  )
  const loads = async (env) =>
    (await startProcess([...nodeFlags, ...asModule(program)], { ...cluster.store.env, ...env }).exited).stdout
  expect([await loads({}), await loads(documented)]).toEqual(['false\n', 'true\n'])
})

pureTest('the standard settings turn tracing on and off, and a wrong one is named', ({ expect }) => {
  const on = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector:4318/' }
  const warnings = []
  const read = (env) => readTraceSettings(env, (text) => warnings.push(text))
  expect(read(on)).toMatchObject({
    url: 'http://collector:4318/v1/traces',
    protocol: 'http/protobuf',
    capturesContent: false,
  })
  for (const env of [{}, { ...on, OTEL_SDK_DISABLED: 'TRUE' }, { ...on, OTEL_TRACES_EXPORTER: 'none' }])
    expect(read(env)).toBeUndefined()
  expect(read({ ...on, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' })).toBeUndefined()
  expect(warnings).toEqual([expect.stringContaining('http/protobuf')])
})
