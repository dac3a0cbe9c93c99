import { type Picked, readText } from '../upload/read-files.js'

export interface SkillFolder {
  /** With its last slash. Empty for loose files. */
  path: string
  /** What the server will call the skill. */
  name: string
}

/** The `name` of a front matter, which may be quoted, folded or followed by a comment. */
function declaredName(text: string): string {
  const frontMatter = /^\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)/s.exec(text.replace(/\r\n?/g, '\n'))?.[1] ?? ''
  const value = /^["']?name["']?[ \t]*:(.*(?:\n+[ \t].*)*)/im.exec(frontMatter)?.[1] ?? ''
  return value.replace(/\s#.*|^\s*[>|][+-]?|["']/g, '').trim()
}

/** The outermost folders that have a SKILL.md, since a skill may hold another as an example. */
export async function skillFolders(picked: Picked[]): Promise<SkillFolder[]> {
  const mains = new Map(
    picked.flatMap(
      (one) =>
        /^(.*\/|)skill\.md$/i
          .exec(one.path)
          ?.slice(1)
          .map((path) => [path, one] as const) ?? [],
    ),
  )
  const paths = [...mains.keys()]
  const outermost = [...mains].filter(([path]) => !paths.some((other) => other !== path && path.startsWith(other)))
  const folders = outermost.map(async ([path, main]) => {
    const read = await readText(main)
    const name = ('content' in read && declaredName(read.content)) || path.split('/').at(-2) || ''
    return { path, name: name.toLowerCase().replace(/[\s_.:-]+/g, '-') }
  })
  return (await Promise.all(folders)).sort((a, b) => a.path.localeCompare(b.path))
}
