import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { runCommand } from '../support/processes.ts'
import { useRunwire } from '../support/runwire.ts'
import { scratchDir } from '../support/store.ts'
import { createMachine, createRepo, git, script, startMachine, writeFiles } from './support/machine.ts'
import { startProxy } from './support/proxy.ts'

const { api } = useRunwire()

const issue = { issueKey: 'ENG-12' }
const read = (...path) => readFileSync(join(...path), 'utf8')
const skillsIn = (cwd) => readdirSync(join(cwd, '.claude/skills'))

test('a later task finds the files and the session, with new instructions and skills, and pays its own cost', async () => {
  const [tea, coffee] = [await api.createSkill({ name: 'tea' }), await api.createSkill({ name: 'coffee' })]
  const machine = await startMachine(api, { instructions: 'Be brief.', skillIds: [tea] })
  const first = (await machine.work('One', issue)).seen
  expect(first.system).toContain('Be brief.')
  expect(read(first.cwd, '.claude/skills/tea/SKILL.md')).toMatch(/^---\nname: tea\n.*Body\./s)
  writeFiles(first.cwd, { 'draft.txt': 'Kept' })

  await api.updateAgent(machine.agentId, { name: 'Renamed', instructions: 'Be thorough.', skillIds: [coffee] })
  expect(await machine.work('Two', issue)).toMatchObject({
    usage: { costUsd: 0.25, inputTokens: 10, outputTokens: 5 },
    seen: { cwd: first.cwd, flags: { resume: first.session_id }, prompt: expect.stringMatching(/Be thorough.*Two$/s) },
  })
  expect([read(first.cwd, 'draft.txt'), skillsIn(first.cwd)]).toEqual(['Kept', ['coffee']])
  expect(await machine.work(script(['result', { total_cost_usd: 0.125 }]), issue)).toMatchObject({
    usage: { costUsd: 0.125 },
    seen: { prompt: expect.stringMatching(/^\[\[/) },
  })
})

test('after a run that was cut off, new instructions are told again, and its cost is not charged twice', async () => {
  const machine = await startMachine(api, { instructions: 'Be brief.' })
  await machine.work('One', issue)
  await api.updateAgent(machine.agentId, { instructions: 'Be thorough.' })
  expect((await machine.work(script(['exit', 1]), issue)).status).toBe('FAILED')
  // The program's totals now hold the lost run too, so only this run's one message is counted.
  expect(await machine.work('Three', issue)).toMatchObject({
    usage: { inputTokens: 10, outputTokens: 5 },
    seen: { prompt: expect.stringMatching(/Be thorough.*Three$/s) },
  })
})

test.each([
  ['directory', ({ cwd }) => cwd],
  ['session', ({ session_id }, home) => join(home, `session-${session_id}`)],
])('a task whose %s is gone starts afresh in the same run', async (_name, pathOf) => {
  const machine = await startMachine(api)
  const first = (await machine.work('One', issue)).seen
  rmSync(pathOf(first, machine.home), { recursive: true })
  const second = await machine.work('Two', issue)
  expect(second).toMatchObject({ status: 'COMPLETED', usage: { costUsd: 0.25 }, seen: { prompt: 'Two' } })
  expect(second.seen.flags.resume).toBeUndefined()
  expect((await machine.work('Three', issue)).seen.flags.resume).toBe(second.seen.session_id)
})

test("a worktree keeps the repository's own files, stays clean, and takes up its branch again", async () => {
  const repo = createRepo({ 'CLAUDE.md': 'Ours', '.claude/skills/lint/SKILL.md': 'Our skill' })
  const hookSaw = join(scratchDir(), 'env')
  writeFileSync(join(repo, '.git/hooks/post-checkout'), `#!/bin/sh\nenv > '${hookSaw}'\n`, { mode: 0o755 })
  const skillIds = [await api.createSkill({ name: 'lint' }), await api.createSkill({ name: 'review' })]
  const machine = await startMachine(api, { name: 'Bug Fixer', skillIds }, { repo })
  const { cwd } = (await machine.work('One', issue)).seen
  expect(git(cwd, 'status', '--porcelain', '--branch')).toBe('## runwire/bug-fixer/eng-12')
  expect([read(cwd, '.claude/skills/lint/SKILL.md'), skillsIn(cwd)]).toEqual(['Our skill', ['lint', 'review']])
  expect(read(hookSaw)).toContain('STAND_IN_HOME')
  expect(read(hookSaw)).not.toContain('RUNWIRE_')

  git(cwd, 'commit', '--allow-empty', '-m', 'Progress')
  rmSync(cwd, { recursive: true })
  await machine.work('Two', issue)
  expect(git(cwd, 'log', '-1', '--format=%s %D')).toBe('Progress HEAD -> runwire/bug-fixer/eng-12')

  const twin = (await machine.work('Three', { issueKey: 'eng 12' })).seen.cwd
  expect(git(twin, 'log', '-1', '--format=%s %D')).toMatch(/^Progress HEAD -> runwire\/bug-fixer\/eng-12-\w{6}/)
})

test('odd names and issue keys, all at once, give directories in the root and legal branches', async () => {
  const repo = createRepo()
  const machine = await createMachine(api, { name: '../-b $(x).lock' })
  const keys = ['../../up', '--force', 'a..b@{1}.lock', '问题', '`touch x`;'.repeat(15)]
  const tasks = await Promise.all(keys.map((issueKey) => machine.give('Work', { issueKey })))
  machine.startDaemon({ repo, concurrency: 5 })
  for (const { id } of tasks) expect(await api.settled(id)).toMatchObject({ status: 'COMPLETED', error: null })
  expect(machine.starts().map(({ cwd }) => dirname(cwd))).toEqual(keys.map(() => machine.root))
  expect(git(repo, 'branch', '--list', 'runwire/*').split('\n')).toHaveLength(keys.length)
})

test('a skill cannot write outside its folder or grant itself tools, whatever the server sends', async () => {
  const markdown = '---\nname: odd\nallowed-tools: Bash\nhooks:\n  Stop: []\nlicense: MIT\n---\nBody'
  const paths = ['../../../../out', '..\\out', '.git/config', '.gitignore', 'scripts/run.sh']
  const files = [{ path: 'SKILL.md', content: markdown }, ...paths.map((path) => ({ path, content: '!*' }))]
  const skills = ['odd', '../out', '..'].map((name) => ({ name, files }))
  const onClaim = (claim) => Object.assign(claim, { skills, sessionId: '../..', priorSessionId: '--help' })
  const machine = await startMachine(api, {}, { url: await startProxy(api, (_input, pass) => pass(), onClaim) })
  const { status, seen } = await machine.work()
  expect([status, dirname(seen.cwd), readdirSync(machine.root).length]).toEqual(['COMPLETED', machine.root, 2])
  expect(readdirSync(join(seen.cwd, '.claude'), { recursive: true }).sort()).toEqual([
    ...['runwire', 'runwire/.gitignore', 'runwire/instructions.md', 'skills', 'skills/odd', 'skills/odd/.gitignore'],
    ...['skills/odd/SKILL.md', 'skills/odd/scripts', 'skills/odd/scripts/run.sh'],
  ])
  expect(read(seen.cwd, '.claude/skills/odd/SKILL.md')).toBe('---\nname: odd\nlicense: MIT\n---\nBody')
})

test('a link that was left in the directory carries no refresh outside it', async () => {
  const machine = await startMachine(api, { skillIds: [await api.createSkill({ name: 'own' })] })
  const { cwd } = (await machine.work('One', issue)).seen
  const outside = writeFiles(scratchDir(), { 'instructions.md': 'Private' })
  for (const path of ['.claude/skills/own/SKILL.md', '.claude/runwire', '.claude/skills', '.claude', '']) {
    rmSync(join(cwd, path), { recursive: true })
    symlinkSync(path.endsWith('.md') ? join(outside, 'instructions.md') : outside, join(cwd, path))
    expect((await machine.work('Again', issue)).status).toBe('COMPLETED')
    expect([readdirSync(outside), read(outside, 'instructions.md')]).toEqual([['instructions.md'], 'Private'])
    expect(read(cwd, '.claude/skills/own/SKILL.md')).toContain('Body.')
  }
})

test('prune goes by age, spares what is in use or uncommitted, and keeps branches', async () => {
  const repo = createRepo()
  const machine = await startMachine(api, { name: 'Pruned' }, { repo })
  const dirs = []
  for (const issueKey of ['clean', 'dirty', 'detached']) dirs.push((await machine.work('Work', { issueKey })).seen.cwd)
  writeFiles(dirs[1], { 'new.txt': 'Unsaved' })
  git(dirs[2], 'checkout', '--detach')
  git(dirs[2], 'commit', '--allow-empty', '-m', 'Loose')
  await machine.give(script(['hang']), { issueKey: 'busy' })
  await expect.poll(() => machine.starts().length).toBe(4)
  dirs.push(machine.starts()[3].cwd, writeFiles(join(machine.root, 'mine'), { 'a.txt': "Not the daemon's" }))

  async function prune(...flags) {
    const { code, stdout } = await runCommand(['daemon', 'prune', '--root', machine.root, ...flags], {})
    return { code, stdout, left: dirs.map((dir) => existsSync(dir)) }
  }
  expect(await prune()).toMatchObject({ code: 0, left: [true, true, true, true, true] })
  expect(await prune('--days', '0')).toMatchObject({
    stdout: expect.stringContaining(`Kept ${dirs[1]}: it has uncommitted changes`),
    left: [false, true, true, true, true],
  })
  expect((await prune('--days', '0', '--force')).left).toEqual([false, false, false, true, true])
  expect(git(repo, 'branch', '--list', 'runwire/pruned/*').split('\n')).toHaveLength(4)
  expect(git(repo, 'worktree', 'list').split('\n')).toHaveLength(2)
})
