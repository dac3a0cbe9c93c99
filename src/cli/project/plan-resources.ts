// The steps for what agents use: tools, skills and documents.

import { openAsBlob } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { posix } from 'node:path'
import type { SkillRevision } from '../../catalog/skill-reads.js'
import {
  AddKnowledgeFileDocument,
  DeleteKnowledgeDocDocument,
  ImportSkillDocument,
  LoadKnowledgeDocument,
} from '../../client/loading.generated.js'
import {
  CreateToolDocument,
  DeleteSkillDocument,
  DeleteToolDocument,
  UpdateToolDocument,
} from '../../client/project.generated.js'
import { unique } from '../../lib/collections.js'
import { canonicalJson } from '../../lib/json.js'
import { matchesWildcard } from '../../lib/text.js'
import { asTag } from '../../search/terms.js'
import type { StoredWorkspace } from './read-workspace.js'
import type { DocFile } from './shapes.js'
import { differing } from './shapes.js'
import type { Planning, Step } from './step.js'
import { pruning, secretNote } from './step.js'

export function planTools(planning: Planning): Step[] {
  const { project, stored, request, workspaceId } = planning
  const isGranted = (name: string) =>
    stored.agents.some(({ version }) => version.tools.some((pattern) => matchesWildcard(pattern, name)))
  return (project.tools ?? []).flatMap(({ at, name, ...settings }): Step[] => {
    const [before, subject] = [stored.tools.find((tool) => tool.name === name), `tool ${name}`]
    const create = async () =>
      secretNote(
        'signing secret',
        (await request(CreateToolDocument, { input: { workspaceId, name, ...settings } })).createHttpTool.secret,
      )
    if (!before) return [{ verb: 'create', subject, at, isLive: isGranted(name), run: create }]
    const input = differing(settings, before)
    const fields = Object.keys(input)
    return fields.length > 0
      ? [
          {
            verb: 'update',
            subject,
            fields,
            at,
            isLive: true,
            run: () => request(UpdateToolDocument, { id: before.id, input }),
          },
        ]
      : []
  })
}

/** What a model can read of a skill. */
export const readableOf = ({ name, description, content, files }: Omit<SkillRevision, 'frontMatter'>) =>
  canonicalJson([name, description, content, Object.fromEntries(files.map((file) => [file.path, file.content]))])

export function planSkills({ project, stored, request, workspaceId, skillIds }: Planning): Step[] {
  return (project.skills ?? []).flatMap((skill): Step[] => {
    const { name, at, folder: files } = skill
    const before = stored.skills.find((one) => one.name === name)
    if (
      before &&
      readableOf(before) === readableOf(skill) &&
      canonicalJson(before.frontMatter) === canonicalJson(skill.frontMatter)
    )
      return []
    const run = async () =>
      void skillIds.set(
        name,
        (await request(ImportSkillDocument, { input: { workspaceId, files } })).importSkill.skill.id,
      )
    return [{ verb: before ? 'update' : 'create', subject: `skill ${name}`, at, isLive: Boolean(before), run }]
  })
}

function changesOf(doc: DocFile, before: StoredWorkspace['docs'][number]): string[] {
  const isSame = doc.isUpload
    ? before.file?.sha256 === doc.sha256
    : before.sha256 === doc.sha256 && before.plainText === isPlainName(doc.entry.path)
  const { url, language, groups, tags } = doc
  const labels = differing(
    {
      url,
      language,
      groups: groups && unique(groups).sort(),
      tags: tags && unique(tags.map(asTag)).sort(),
    },
    { ...before, groups: before.groups.toSorted(), tags: before.tags.toSorted() },
  )
  return [...(isSame ? [] : ['content']), ...Object.keys(labels)]
}

const isPlainName = (path: string) => /\.te?xt$/i.test(path)

export function planDocs({ project, stored, request, upload, workspaceId }: Planning): Step[] {
  const byKey = new Map(stored.docs.map((doc) => [doc.key, doc]))
  return (project.docs ?? []).flatMap((doc): Step[] => {
    const { key, entry, at, groups, language, url, tags } = doc
    const before = byKey.get(key)
    const fields = before && changesOf(doc, before)
    if (fields?.length === 0) return []
    const step = { verb: before ? 'update' : 'create', subject: `document ${key}`, fields, at, isLive: true } as const
    if (!doc.isUpload) {
      const path = `${key}.${isPlainName(entry.path) ? 'txt' : 'md'}`
      const run = async () =>
        request(LoadKnowledgeDocument, {
          input: { workspaceId, groups, language, files: [{ path, content: await readFile(entry.place, 'utf8') }] },
        })
      return [{ ...step, run }]
    }
    let fileId = ''
    // The server reads a file as it takes it, and forgets one that is not used.
    const prepare = async () => {
      fileId = (await upload(new File([await openAsBlob(entry.place)], posix.basename(entry.path)), { workspaceId })).id
    }
    return [
      {
        ...step,
        prepare,
        run: () => request(AddKnowledgeFileDocument, { input: { fileId, key, groups, language, url, tags } }),
      },
    ]
  })
}

/** After the agents, which by then no longer use them. */
export function pruneResources(planning: Planning): Step[] {
  const { project, stored, request } = planning
  const namedIn = (files: { name: string }[] | undefined) =>
    files && (({ name }: { name: string }) => files.some((file) => file.name === name))
  const keys = new Set(project.docs?.map(({ key }) => key))
  return [
    ...pruning(planning, stored.tools, namedIn(project.tools), ({ id, name }) => ({
      subject: `tool ${name}`,
      run: () => request(DeleteToolDocument, { id }),
    })),
    ...pruning(planning, stored.skills, namedIn(project.skills), ({ id, name }) => ({
      subject: `skill ${name}`,
      run: () => request(DeleteSkillDocument, { id }),
    })),
    ...pruning(planning, stored.docs, project.docs && (({ key }) => keys.has(key)), ({ id, key }) => ({
      subject: `document ${key}`,
      run: () => request(DeleteKnowledgeDocDocument, { id }),
    })),
  ]
}
