import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createTenant } from '../access/support/tenant.ts'
import { examplesIn } from '../support/docs.ts'
import { addDocument, terms } from '../support/documents.ts'
import { runCommand, runwireBin, startProcess } from '../support/processes.ts'
import { calling } from '../support/replies.ts'
import { scratchDir } from '../support/store.ts'
import { api, runwire } from './server.ts'
import { createCase, draft } from './support.ts'

function folderOf(files, root = scratchDir()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
  return root
}

const filesIn = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true }).flatMap((path) =>
      statSync(join(root, path)).isFile() ? [[path, readFileSync(join(root, path), 'latin1')]] : [],
    ),
  )

async function emptyWorkspace() {
  const tenant = await createTenant(runwire)
  await tenant.owner.remove('deleteAgent', tenant.agentId)
  const env = { RUNWIRE_URL: api.url, RUNWIRE_TOKEN: tenant.owner.token }
  return { ...tenant, env, run: (args, more = {}) => runCommand(args, { ...env, ...more }) }
}

const contentOf = (owner) =>
  owner.raw(`{
    agents { nodes { name description visibility paused maxConcurrentTasks instructions model tools knowledgePrefixes runtimeConfig
      toolPolicies { tools policy approver } maxCostUsd skills { name } triggers { name kind prompt cron timezone enabled }
      evalCases { nodes { name prompt checks conversation } } } }
    skills { nodes { name description content frontMatter files { path content } } }
    knowledgeDocs { nodes { key title content plainText tags groups url language file { sha256 } } }
    httpTools { name description inputSchema url readOnly idempotent timeoutSeconds } }`)

const toolFile = 'description: Ships.\nurl: http://127.0.0.1:9/ship\ninputSchema: { type: object }\n'

describe('files in git', () => {
  test('an export, applied elsewhere, gives the same workspace, and a second run changes nothing', async () => {
    const [from, to] = [await emptyWorkspace(), await emptyWorkspace()]
    const { owner } = from
    const skill = { path: 'brewing/SKILL.md', content: '---\ndescription: Tea.\nlicense: MIT\n---\n\nSteep.\n' }
    const {
      skill: { id: skillId },
    } = await owner.mutate(
      'importSkill',
      { files: [skill, { path: 'brewing/a/notes.md', content: 'Hot\r\n' }] },
      'skill { id }',
    )
    const url = 'http://127.0.0.1:9/ship?key=hush'
    await owner.mutate(
      'createHttpTool',
      { name: 'ship', description: 'Ships: fast', url, inputSchema: { type: 'object' }, idempotent: true },
      'secret',
    )
    const files = [
      { path: '.hidden/a:b.md', content: '---\ntags: [x]\n---\n# Odd\n' },
      { path: 'Plain.txt', content: '# Not a title' },
      { path: 'plain.txt', content: 'Twin' },
    ]
    await owner.mutate('loadKnowledge', { files, groups: ['acme'], language: 'de' }, 'created')
    await addDocument(owner, 'terms.pdf', terms, { url: 'https://example.com/terms', tags: ['legal'] })
    const settings = {
      name: 'Sales/EU: "1"',
      instructions: '\n---\n  Odd ends \r\n',
      skillIds: [skillId],
      knowledgePrefixes: [],
      maxCostUsd: 0.5,
    }
    const { agentId } = await from.agent([calling(['look']), 'Private answer'], {
      ...settings,
      tools: ['look'],
      toolPolicies: [{ tools: 'ship', policy: 'ASK', approver: 'STAFF' }],
    })
    await from.agent([], {
      name: 'README',
      instructions: 'Two\n\nparagraphs',
      visibility: 'PRIVATE',
      runtimeConfig: { temperature: 0 },
    })
    const trigger = {
      agentId,
      prompt: 'Go',
      name: 'Nightly',
      kind: 'CRON',
      cron: '0 3 1 1 *',
      timezone: 'Europe/Paris',
    }
    const made = await owner.mutate('createTrigger', trigger, 'trigger { id }')
    await owner.mutate('updateTrigger', { enabled: false }, '__typename', made.trigger.id)
    await owner.mutate('createTrigger', { agentId, prompt: 'Go', name: 'Alert', kind: 'WEBHOOK' }, 'url')
    await createCase(owner, { agentId, prompt: '007', checks: [{ contains: 'true' }] })
    const { session } = await owner.turn({ agentId })
    await createCase(owner, {
      agentId,
      taskId: (await owner.turn({ sessionId: session.id, text: 'Private question' })).id,
    })
    await owner.updateAgent(agentId, { paused: true })

    const [plain, whole] = [scratchDir(), scratchDir()]
    expect((await from.run(['export', plain])).stderr).toMatch(/--conversations.*SHIP_URL/s)
    expect(JSON.stringify(filesIn(plain))).not.toMatch(/Private|hush|rw_hook|whsec/)
    await from.run(['export', whole, '--conversations'])
    expect((await to.run(['apply', whole])).stderr).toContain(
      'tools/ship.yaml:4: The environment variable SHIP_URL is not set.',
    )
    const applied = await to.run(['apply', whole], { SHIP_URL: url })
    expect(applied).toMatchObject({ code: 0, stderr: '', stdout: expect.not.stringMatching(/rw_hook|whsec/) })
    const sorted = async (caller) =>
      JSON.stringify((await contentOf(caller)).data.agents.nodes.toSorted((a, b) => (a.name < b.name ? -1 : 1)))
    expect({ ...(await contentOf(to.owner)).data, agents: await sorted(to.owner) }).toEqual({
      ...(await contentOf(owner)).data,
      agents: await sorted(owner),
    })
    for (const { run } of [to, from])
      expect((await run(['apply', whole, '--prune'])).stdout).toBe('Nothing to change.\n')
  })

  test('every bad file is named with its line, before anything changes', async () => {
    const { owner, run } = await emptyWorkspace()
    const empty = await contentOf(owner)
    const good = { 'agents/Good.md': 'Be good.', 'knowledge/a.md': 'A' }
    const unreadable = await run([
      'apply',
      folderOf({
        ...good,
        'agents/Typo.md': '---\ndescription: A\nmaxIteration: 3\ntools:\n  - no spaces\n---\n',
        'agents/Title.md': '# Title\n\n---\nmodel: offline/demo\n---\n',
        'evals/Good.yaml': 'cases:\n  - name: A\n    prompt: B\n    checks:\n      - contain: C\n',
        'tools/ship.yaml': 'description: A\n url: [',
        'skills/a/SKILL.md': '---\nname: Ä\n---\nText',
        'knowledge.yaml': 'a.md: {}\nb.md:\n  groups: [acme]\n',
      }),
    ])
    const refused = await run([
      'apply',
      folderOf({
        ...good,
        'agents/Bad.md':
          '---\nmodel: nowhere/x\nskills: [none]\nruntimeConfig: { heat: 1 }\ntriggers:\n  - name: A\n    prompt: B\n    cron: never\n---\n',
        'evals/Nobody.yaml': 'cases:\n  - { name: A, prompt: B, checks: [{ lacks: C }] }',
        'tools/refund.yaml': toolFile.replace('http:', 'ftp:').replace('object', 'string'),
      }),
    ])
    const scanned = await run(['apply', folderOf({ ...good, 'knowledge/scan.pdf': '%PDF-1.4 broken' })])
    const placesIn = ({ code, stderr }) => [code, ...new Set(stderr.match(/^\S+:\d+(?=:)/gm).sort())]
    expect([unreadable, refused, scanned].map(placesIn)).toEqual([
      [
        1,
        'agents/Title.md:3',
        'agents/Typo.md:3',
        'agents/Typo.md:5',
        'evals/Good.yaml:5',
        'knowledge.yaml:2',
        'skills/a/SKILL.md:1',
        'tools/ship.yaml:1',
      ],
      [
        1,
        ...[2, 3, 4, 8].map((line) => `agents/Bad.md:${line}`),
        'evals/Nobody.yaml:2',
        ...[1, 2, 3].map((line) => `tools/refund.yaml:${line}`),
      ],
      [1, 'knowledge/scan.pdf:1'],
    ])
    expect(await contentOf(owner)).toEqual(empty)
  })

  test.for([
    [
      'agents/A.md',
      '---\ntoolPolicies: [{ tools: refnd, policy: ASK }]\n---\n',
      'There is no tool refnd, but there is refund',
    ],
    ['evals/Good.yaml', 'cases: [{ name: A, prompt: B, checks: [{ avoidsTool: Refund }] }]', 'but there is refund'],
    ['knowlege.yaml', 'a.md: { groups: [acme] }', 'Rename it to knowledge.yaml'],
    ['knowledge/knowledge.yaml', 'a.md: { groups: [acme] }', 'It belongs beside'],
    ['eval/Good.yaml', 'cases: []', 'Rename it to evals'],
    ['agents/A.md', 'tools: [refund]\n---\nBe good.', 'Front matter must start'],
    ['agents/A.md', '\n', 'The file is empty'],
    ['agents/A.md.txt', 'Be good.', '--prune would delete'],
  ])('a slip in %s that would go unseen is refused (%#)', async ([path, text, problem]) => {
    const { run } = await emptyWorkspace()
    const root = folderOf({ 'agents/Good.md': 'Be good.', 'knowledge/a.md': 'A', [path]: text })
    expect(await run(['apply', root, '--prune'])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(problem),
    })
  })

  test('a tag can be taken away, and an export keeps a variable in a URL', async () => {
    const { run } = await emptyWorkspace()
    const project = (tags) =>
      folderOf({
        'knowledge/a.md': 'A',
        'knowledge.yaml': `a.md: { tags: ${tags} }`,
        'tools/ship.yaml': toolFile.replace('/ship', '/$' + '{HOOK}'),
      })
    const apply = async (root) => (await run(['apply', root], { HOOK: 'hush' })).stdout
    await apply(project('[b, A]'))
    const root = project('[A]')
    expect([await apply(root), await apply(root)]).toEqual(['Updated document a (tags).\n', 'Nothing to change.\n'])
    await run(['export', root])
    expect(JSON.stringify(filesIn(root))).not.toContain('hush')
  })

  test('--dry-run and --draft change nothing that is live, and --prune only the kinds that the folder has', async () => {
    const { owner, run } = await emptyWorkspace()
    const agent = (body) => `\uFEFF\r\n---\r\nskills: [brewing]\r\nwritePolicy: deny\r\n---\r\n\r\n${body}\r\n\r\n`
    const root = folderOf({
      'Agents/Tea.MD': agent('Old'),
      'Agents/Gone.md': 'Soon gone.',
      'skills/brewing/SKILL.md': 'Steep.',
      'knowledge/a.md': 'Old',
      'tools/ship.yml': toolFile,
    })
    await run(['apply', root])
    const before = await contentOf(owner)
    expect(before.data.agents.nodes.map(({ instructions }) => instructions)).toEqual(['Soon gone.', 'Old'])
    folderOf({ 'Agents/Tea.MD': agent('New'), 'skills/brewing/SKILL.md': 'Boil.', 'knowledge/a.md': 'New' }, root)
    for (const path of ['Agents/Gone.md', 'tools']) rmSync(join(root, path), { recursive: true })

    expect((await run(['apply', root, '--dry-run', '--prune'])).stdout.trim().split('\n')).toEqual([
      'Would update skill brewing.',
      'Would update document a (content).',
      'Would update agent Tea (instructions, skills).',
      'Would delete agent Gone.',
    ])
    expect((await run(['apply', root, '--draft'])).stdout).toContain(
      'Drafted agent Tea (instructions, skills). It is version 2.',
    )
    expect((await run(['apply', root, '--draft'])).stdout).toContain('Nothing to change.')
    expect(await contentOf(owner)).toEqual(before)
    const drafted = await owner.gql(
      '{ agents(last: 1) { nodes { versions(first: 1) { nodes { instructions skills { content } } } } } }',
    )
    expect(drafted.nodes[0].versions.nodes).toEqual([{ instructions: 'New', skills: [{ content: 'Boil.' }] }])
    await run(['apply', root, '--prune'])
    expect((await contentOf(owner)).data).toMatchObject({
      agents: { nodes: [{ instructions: 'New' }] },
      httpTools: [{ name: 'ship' }],
    })
  })

  test('the example of docs/apply.md applies', async () => {
    const { owner, env } = await emptyWorkspace()
    const [tool, cases, labels] = examplesIn('docs/apply.md', 'yaml')
    const cwd = folderOf({
      'runwire/agents/Support.md': examplesIn('docs/apply.md', 'text')[0],
      'runwire/tools/refund_order.yaml': tool,
      'runwire/evals/Support.yaml': cases,
      'runwire/knowledge.yaml': labels,
      'runwire/knowledge/contracts/acme.pdf': terms,
    })
    const script = examplesIn('docs/apply.md', 'sh')
      .join('')
      .replaceAll('npx runwire', `"${process.execPath}" "${runwireBin}"`)
    const apply = await startProcess(
      ['-ec', script],
      { ...env, BACKEND_URL: 'http://127.0.0.1:9' },
      { cwd, program: 'bash' },
    ).exited
    expect(apply).toMatchObject({ code: 0, stdout: expect.stringContaining('Wrote 5 files') })
    expect((await contentOf(owner)).data.knowledgeDocs.nodes).toMatchObject([{ groups: ['acme'] }])
  })
})

test('docs/evals.md leads from a thumbs-down to a published fix, and `runwire eval` tells what got worse', async () => {
  const { agent, owner, endUser, run } = await emptyWorkspace()
  const { agentId, model } = await agent([], { name: 'Support' })
  model.fallback = (reply, { system = [] }) => {
    const told = JSON.stringify(system)
    if (told.includes('You check')) return reply.text(JSON.stringify({ statement1: { reason: 'It is.', holds: true } }))
    reply.text(told.includes('30 days') ? 'You have 30 days.' : 'We take no returns.')
  }
  const customer = await endUser({ agentIds: [agentId] })
  const { session } = await customer.turn({ agentId, text: 'Can I return a mug?' })
  const [rating, listing, making, drafting, publishing] = examplesIn('docs/evals.md', 'graphql')
  const [, , ...command] = examplesIn('docs/evals.md', 'sh')[0].trim().split(' ')

  await customer.gql(rating, { messageId: (await customer.messages(session.id))[1].id })
  const [{ message }] = (await owner.gql(listing)).nodes
  await owner.gql(making, { agentId, taskId: message.task.id })
  expect(await run(command)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^FAILED {2}Returns\n +The answer does not contain "30 days"/),
  })
  const { version } = await owner.gql(drafting, { agentId })
  const fixed = await run(command)
  expect(fixed).toMatchObject({ code: 0, stderr: expect.stringContaining('Testing version 2 (draft)') })
  expect(fixed.stdout).toBe(examplesIn('docs/evals.md', 'text')[0])
  await owner.gql(publishing, { versionId: version.id })
  expect((await customer.turn({ agentId })).result).toBe('You have 30 days.')

  await draft(owner, agentId, { instructions: 'Be brief.' })
  const worse = await run(command)
  expect(worse).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^WORSE .*Before: "You have 30 days.".*1 worse than version 2/s),
  })
})
