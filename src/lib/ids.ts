import { randomBytes, randomInt } from 'node:crypto'

const prefixes = {
  agent: 'agt',
  agentVersion: 'ver',
  auditEntry: 'aud',
  blob: 'blb',
  contextBuild: 'ctx',
  eval: 'evl',
  evalCase: 'evc',
  feedback: 'fbk',
  file: 'fil',
  frame: 'frm',
  httpTool: 'htl',
  identityProvider: 'idp',
  knowledgeDoc: 'doc',
  mcpGrant: 'grt',
  member: 'mem',
  memory: 'mry',
  message: 'msg',
  run: 'run',
  runtime: 'rtm',
  segment: 'seg',
  session: 'ses',
  skill: 'skl',
  skillRevision: 'rev',
  task: 'tsk',
  token: 'tok',
  trigger: 'trg',
  user: 'usr',
  webhook: 'whk',
  webhookDelivery: 'dlv',
  workspace: 'wsp',
} as const

export type IdKind = keyof typeof prefixes

const kinds = new Map(Object.entries(prefixes).map(([kind, prefix]) => [`${prefix}_`, kind as IdKind]))
const base32 = (value: number, width: number) => value.toString(32).padStart(width, '0')

let lastTime = 0
let counter = 0

/** Ids from one process sort in the order they were made, which breaks ties between equal timestamps. */
export function newId(kind: IdKind): string {
  const time = Math.max(Date.now(), lastTime)
  counter = time === lastTime ? counter + 1 : randomInt(2 ** 29)
  lastTime = time
  return `${prefixes[kind]}_${base32(time, 9)}${base32(counter, 6)}${base32(randomInt(2 ** 45), 9)}`
}

/** For users: when one was created would tell a workspace that another knew them first. */
export const newTimelessId = (kind: IdKind) => `${prefixes[kind]}_${randomBytes(12).toString('hex')}`

export const kindOf = (id: string) => kinds.get(id.slice(0, 4))

/** For a thing of which its owner has exactly one: the owner's id under another prefix. */
export const asKind = (kind: IdKind, id: string) => prefixes[kind] + id.slice(3)
