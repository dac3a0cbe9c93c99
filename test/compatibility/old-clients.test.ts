import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createMachine, isAlive, program, script } from '../daemon/support/machine.ts'
import { png, widthsIn } from '../support/images.ts'
import { nodeFlags } from '../support/node-flags.ts'
import { startProcess } from '../support/processes.ts'
import { calling } from '../support/replies.ts'
import { useRunwire } from '../support/runwire.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { describeReleases } from './support/releases.ts'
import { tools } from './support/tools.js'

const runwire = useRunwire({ tools })
const { api } = runwire

const until = (chat, holds) =>
  vi.waitUntil(
    () => {
      if (chat.state.error) throw chat.state.error
      return holds(chat.state) && chat.state
    },
    { timeout: 60_000 },
  )
const ended = (chat, taskId) => until(chat, (state) => state.ended?.id === taskId)
const linesOf = ({ messages }) => messages.map(({ text, result }) => text ?? result?.output ?? result?.error)

describeReleases((release) => {
  const loadClient = () => import(pathToFileURL(join(release, 'dist/client/index.js')).href)

  async function openChat(options, token = api.token) {
    const { Chat, Client } = await loadClient()
    const chat = new Chat(new Client(api.url, token), options)
    onTestFinished(() => chat.close())
    return chat
  }

  test("its Client follows a task, and knows an error's code", async () => {
    const client = new (await loadClient()).Client(api.url, api.token)
    const thinking = (reply) => {
      reply.thinking(['Hm.'])
      reply.call('dump')
    }
    const { id, session } = await api.send({ agentId: (await runwire.agent([thinking], { tools: ['dump'] })).agentId })
    const seen = []
    for await (const { sequence, __typename } of client.taskEvents(id)) seen.push({ sequence, __typename })
    expect(await api.storedEvents(session.id)).toMatchObject(seen)
    expect(seen.at(-1).__typename).toBe('TaskFinished')
    const refused = client.request('mutation { cancelTask(id: "none") { task { id } } }')
    await expect(refused).rejects.toMatchObject({ code: 'NOT_FOUND' })
  })

  test("its Chat takes an end user's image, an approval and a client tool, and reads them back", async () => {
    const replies = [calling(['refund', { order: 1 }]), calling(['read_cart']), 'Done.']
    const { agentId, model } = await runwire.agent(replies, { tools: ['refund'] })
    const endUser = { id: 'customer', agentIds: [agentId], canApprove: true }
    const { secret } = await api.mutate('createToken', { name: 'Page', endUser }, 'secret')
    const read_cart = { description: 'Reads the cart.', inputSchema: { type: 'object' }, run: () => '2 mugs' }
    const chat = await openChat({ agentId, tools: { read_cart } }, secret)

    const taskId = await chat.send('Refund this', { images: [png(5, 1).toString('base64')] })
    const { pending } = await until(chat, ({ tasks }) => tasks[0]?.status === 'WAITING')
    expect(pending).toMatchObject([{ toolName: 'refund', awaiting: 'APPROVAL' }])
    await chat.decide(pending[0].id, true)
    const state = await ended(chat, taskId)
    expect(linesOf(state).filter(Boolean)).toEqual(['Refund this', 'Refunded order 1.', '2 mugs', 'Done.'])
    expect(widthsIn(model.requests.at(-1))).toEqual([5])

    const reloaded = await until(await openChat({ sessionId: state.sessionId }, secret), ({ loading }) => !loading)
    expect(linesOf(reloaded)).toEqual(linesOf(state))
  })

  test('its Chat stops, retries and edits', async () => {
    const chat = await openChat({ agentId: (await runwire.agent([stalling('Hal'), 'Whole', 'Other'])).agentId })
    const taskId = await chat.send('Hello')
    await until(chat, ({ draft }) => draft?.text === 'Hal')
    await chat.stop()
    expect((await ended(chat, taskId)).ended.status).toBe('CANCELLED')
    expect(linesOf(await ended(chat, await chat.retry()))).toEqual(['Hello', 'Whole'])
    expect(linesOf(await ended(chat, await chat.edit(chat.state.messages[0].id, 'Hi')))).toEqual(['Hi', 'Other'])
  })

  test('its Chat follows a parent whose child asks for an approval', async () => {
    const child = await runwire.agent([calling(['refund', { order: 2 }]), 'Refunded.'], { tools: ['refund'] })
    const delegating = calling(['delegate', { agent: child.agentId, prompt: 'Refund it' }])
    const parent = await runwire.agent([delegating, 'Done.'], { tools: ['delegate'], writePolicy: 'ALLOW' })
    const chat = await openChat({ agentId: parent.agentId })
    const taskId = await chat.send('Hello')
    const [call] = (await until(chat, ({ tasks }) => tasks[0]?.status === 'WAITING')).pending
    expect(call).toMatchObject({ toolName: 'delegate', awaiting: 'DELEGATED_TASK' })

    const { childTask } = await api.read('node', call.id, '... on ToolUse { childTask { session { id } } }')
    const childChat = await openChat({ sessionId: childTask.session.id })
    const { pending } = await until(childChat, ({ tasks }) => tasks[0]?.status === 'WAITING')
    await childChat.decide(pending[0].id, true)
    const state = await ended(chat, taskId)
    expect(state).toMatchObject({ pending: [], tasks: [], ended: { status: 'COMPLETED' } })
    expect(linesOf(state).filter(Boolean)).toEqual(['Hello', expect.stringContaining('Refunded.'), 'Done.'])
  })

  test('its daemon runs a task with its skills, resumes the session, and obeys a cancel', async () => {
    const skillIds = [await api.createSkill({ name: 'tea', files: [{ path: 'green.md', content: 'Cooler.' }] })]
    const machine = await createMachine(api, { instructions: 'Write code.', skillIds })
    const command = [join(release, 'bin/runwire.js'), 'daemon', '--root', machine.root, '--program', program]
    const daemon = startProcess([...nodeFlags, ...command], machine.env)
    onTestFinished(() => daemon.kill('SIGHUP'))

    const steps = [['begin'], ['call', 'a'], ['end', 'tool_use'], ['answer', 'a', 'Listed.'], ['say', 'Done.']]
    const first = await machine.work(script(...steps, ['result']), { issueKey: 'BUG-1' })
    expect(first).toMatchObject({ status: 'COMPLETED', result: 'Done.', usage: { costUsd: 0.25 } })
    expect(await api.results(first.session.id)).toEqual(['Listed.'])
    expect(first.seen.system).toContain('Write code.')
    expect(readFileSync(join(first.seen.cwd, '.claude/skills/tea/green.md'), 'utf8')).toBe('Cooler.')

    const second = await machine.give(script(['say', 'Ready'], ['hang']), { issueKey: 'BUG-1' })
    await api.followTask(second.id).untilText('Ready')
    expect(machine.starts()[1].flags.resume).toBe(first.seen.session_id)
    await api.cancel(second.id)
    await expect.poll(() => machine.pids().filter(isAlive), { interval: 250 }).toEqual([])
  })
})
