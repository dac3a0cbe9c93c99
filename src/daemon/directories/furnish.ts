import { lstat, mkdir, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { dirname, join, sep } from 'node:path'
import { stringify } from 'yaml'
import { pathInFolder, type TextFile } from '../../lib/file-path.js'
import { splitFrontMatter } from '../../lib/front-matter.js'
import type { Log } from '../../lib/log.js'
import { plainLines } from '../../lib/text.js'
import type { Claim } from '../settings.js'
import { isFolder } from './work-dir.js'

/** As a `.gitignore`, it hides a folder from git, and marks it as the daemon's own. */
const mark = '# The Runwire daemon writes this folder anew for every task.\n*\n'

/** Git and Claude Code read settings from these, and some of those run commands. */
const settingsPath = /^\.gitignore$|(^|\/)\.(git|claude|claude-plugin|mcp\.json)(\/|$)/i

/** A link is followed only if it stays in the work directory. Any other makes way for a real folder. */
async function folderWithin(workDir: string, path: string): Promise<string> {
  const real = await realpath(path).catch(() => '')
  if (real.startsWith(workDir + sep) && (await isFolder(real))) return real
  await rm(path, { force: true })
  await mkdir(path)
  return path
}

async function isOwn(folder: string): Promise<boolean> {
  const file = join(folder, '.gitignore')
  const found = await lstat(file).catch(() => undefined)
  if (!found?.isFile() || found.size !== mark.length) return false
  return (await isFolder(folder)) && (await readFile(file, 'utf8')) === mark
}

/** The folder is new and no file is written twice, so there is no link to write through. */
async function writeFolder(folder: string, files: TextFile[]): Promise<void> {
  await mkdir(folder)
  for (const { path, content } of [{ path: '.gitignore', content: mark }, ...files]) {
    await mkdir(dirname(join(folder, path)), { recursive: true })
    await writeFile(join(folder, path), content, { flag: 'wx', mode: content.startsWith('#!') ? 0o755 : 0o644 })
  }
}

/** With `allowed-tools` or `hooks`, a skill would get past the daemon's cap. */
function withoutGrants(markdown: string): string {
  const { fields = {}, body } = splitFrontMatter(plainLines(markdown), 'core')
  const kept = Object.entries(fields).filter(([key]) => !/^(allowed[-_]?tools|hooks|<<)$/i.test(key))
  return `---\n${stringify(Object.fromEntries(kept), { lineWidth: 0 })}---\n${body}`
}

function safeFiles(files: TextFile[], log: Log): TextFile[] {
  return files.flatMap(({ path: given, content }) => {
    const path = pathInFolder.safeParse(given).data
    if (path && !settingsPath.test(path))
      return { path, content: /(^|\/)skill\.md$/i.test(path) ? withoutGrants(content) : content }
    log.warn({ path: given }, "A skill's file was left out.")
    return []
  })
}

/** Writes the agent's skills and instructions, and gives the path of the latter. The repository's own files stay. */
export async function furnish(workDir: string, { skills, instructions }: Claim, log: Log): Promise<string> {
  const claude = await folderWithin(workDir, join(workDir, '.claude'))
  const skillsFolder = await folderWithin(workDir, join(claude, 'skills'))
  for (const name of await readdir(skillsFolder))
    if (await isOwn(join(skillsFolder, name))) await rm(join(skillsFolder, name), { recursive: true })

  const taken = await readdir(skillsFolder)
  for (const { name, files } of skills) {
    if (/^[\p{L}\p{N}][\p{L}\p{N}-]*$/u.test(name) && !taken.includes(name))
      await writeFolder(join(skillsFolder, name), safeFiles(files, log))
    else log.warn({ skill: name }, 'A skill was left out: its name is taken, or is none for a folder.')
  }

  const own = join(claude, 'runwire')
  await rm(own, { recursive: true, force: true })
  await writeFolder(own, [{ path: 'instructions.md', content: instructions }])
  return join(own, 'instructions.md')
}
