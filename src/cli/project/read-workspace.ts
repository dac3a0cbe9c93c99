import type { Client } from '../../client/client.js'
import { ChatAgentsDocument } from '../../client/operations.generated.js'
import {
  CaseConversationDocument,
  DocDigestsDocument,
  StoredAgentDocument,
  StoredCasesDocument,
  WholeSkillsDocument,
  WorkspaceBasicsDocument,
} from '../../client/project.generated.js'
import { forbidden, found } from '../../lib/errors.js'
import { allNodes } from '../all-nodes.js'

export type Remote = Pick<Client, 'request' | 'upload'> & { workspaceId: string | undefined }
export type StoredAgent = Awaited<ReturnType<typeof readAgent>>
export type StoredWorkspace = Awaited<ReturnType<typeof readWorkspace>>

async function listOf<Node>(nodes: AsyncIterable<Node>): Promise<Node[]> {
  const list: Node[] = []
  for await (const node of nodes) list.push(node)
  return list
}

export const readAgentNames = ({ request, workspaceId }: Remote) =>
  listOf(allNodes(async (after) => (await request(ChatAgentsDocument, { workspaceId, after })).agents))

export const readCases = ({ request }: Remote, id: string) =>
  listOf(
    allNodes(async (after) => {
      const { evalCases } = found((await request(StoredCasesDocument, { id, after })).agent, 'Agent')
      if (!evalCases) throw forbidden("Only the workspace's admins may do this.")
      return evalCases
    }),
  )

export async function readConversation({ request }: Remote, id: string): Promise<unknown> {
  const { node } = await request(CaseConversationDocument, { id })
  return node?.__typename === 'EvalCase' ? node.conversation : null
}

async function readAgent(remote: Remote, id: string) {
  const { version, versions, triggers, ...agent } = found(
    (await remote.request(StoredAgentDocument, { id })).agent,
    'Agent',
  )
  const published = found(version, 'Agent')
  const draft = versions?.nodes.find((newest) => newest.draft)
  return { ...agent, version: published, draft, triggers: triggers ?? [], cases: await readCases(remote, id) }
}

/** All that a project's files can describe, without the text of documents. For an admin. */
export async function readWorkspace(remote: Remote) {
  const { request, workspaceId } = remote
  const { limits, runtimes, httpTools: tools, tools: offered } = await request(WorkspaceBasicsDocument, { workspaceId })
  const agents = []
  for (const { id } of await readAgentNames(remote)) agents.push(await readAgent(remote, id))
  const skills = await listOf(
    allNodes(async (after) => (await request(WholeSkillsDocument, { workspaceId, after })).skills),
  )
  const docs = await listOf(
    allNodes(async (after) => (await request(DocDigestsDocument, { workspaceId, after })).knowledgeDocs),
  )
  return {
    limits,
    runtimes: runtimes.filter(({ mode }) => mode === 'LOCAL'),
    tools,
    toolNames: offered.map(({ name }) => name),
    agents,
    skills,
    docs,
  }
}

/** In any letter case, as the server compares agents' names. */
export const findNamed = <Thing extends { name: string }>(things: readonly Thing[] | undefined, name: string) =>
  things?.find((thing) => thing.name.toLowerCase() === name.toLowerCase())
