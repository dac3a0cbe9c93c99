import { type Happening, isLast } from '../../chats/happenings.js'
import { sourcesOf } from '../../chats/sources.js'
import { AnswerText, type TaskView } from '../../chats/turn.js'
import type { RunwireError } from '../../lib/errors.js'
import type { Citation, ToolUse } from '../../sessions/messages/tables.js'
import type { TaskStatus } from '../../sessions/tables.js'
import { asEvents, type Translator } from '../chat-requests.js'
import { failure, type RpcId, success } from './rpc.js'

/** A task that waits is INPUT_REQUIRED only for a reader who can answer. For others it is still at work. */
export const states = {
  QUEUED: 'TASK_STATE_SUBMITTED',
  DISPATCHED: 'TASK_STATE_WORKING',
  RUNNING: 'TASK_STATE_WORKING',
  WAITING: 'TASK_STATE_WORKING',
  COMPLETED: 'TASK_STATE_COMPLETED',
  FAILED: 'TASK_STATE_FAILED',
  CANCELLED: 'TASK_STATE_CANCELED',
} satisfies Record<TaskStatus, string>

export const inputRequired = 'TASK_STATE_INPUT_REQUIRED'

const artifactOf = (text: string) => ({ artifactId: 'answer', name: 'answer', parts: [{ text }] })

function askFor({ id, awaiting, body }: ToolUse) {
  const [needs, reply] = awaiting === 'APPROVAL' ? ['approval', '"approved": true'] : ['result', '"output": "…"']
  return [
    {
      text: `The tool ${body.toolName} needs your ${needs}. Reply with the data part { "toolUseId": "${id}", ${reply} }.`,
    },
    { data: { toolUseId: id, needs, toolName: body.toolName, input: body.input }, mediaType: 'application/json' },
  ]
}

/** A task as A2A shows it, kept up to date. All of its text is one artifact. */
export class A2aTask {
  readonly answer = new AnswerText()
  private readonly citations: Citation[] = []
  readonly ids: { taskId: string; contextId: string }
  status: { state: string; timestamp: string; message?: object }

  constructor(private readonly task: TaskView) {
    this.ids = { taskId: task.id, contextId: task.chatId ?? task.sessionId }
    this.status = { state: states[task.status], timestamp: task.updatedAt.toISOString() }
  }

  /** Gives what it adds to the answer, or undefined if it takes text back. */
  take(happening: Happening): string | undefined {
    const saying = (parts: object[], key: string) => ({
      messageId: `${this.task.id}-${key}`,
      ...this.ids,
      role: 'ROLE_AGENT',
      parts,
    })
    if (happening.type === 'response') this.citations.push(...(happening.response.body.citations ?? []))
    if (happening.type === 'asks') {
      const message = saying(happening.calls.flatMap(askFor), happening.calls[0]?.id ?? '')
      const timestamp = new Date(Math.max(...happening.calls.map(({ createdAt }) => +createdAt), +this.task.updatedAt))
      this.status = { state: inputRequired, timestamp: timestamp.toISOString(), message }
    }
    if (happening.type === 'waits') this.status = { state: states.WAITING, timestamp: new Date().toISOString() }
    if (happening.type === 'end') {
      const { task, error } = happening
      const message = error ? saying([{ text: `${error.code}: ${error.message}` }], 'error') : undefined
      this.status = { state: states[task.status], timestamp: task.updatedAt.toISOString(), message }
    }
    return this.answer.take(happening)
  }

  sources() {
    const parts = sourcesOf(this.citations).map(({ title, url, page, quote, docKey }) => ({
      data: { title, url, page, quote, docKey },
      mediaType: 'application/json',
    }))
    return parts.length > 0 ? [{ artifactId: 'sources', name: 'sources', parts }] : []
  }

  show({ historyLength = 1, includeArtifacts = true } = {}) {
    const { ids, status, answer, task } = this
    const messageId = task.attached?.clientId ?? task.userMessageId
    const history =
      historyLength > 0 ? [{ messageId, ...ids, role: 'ROLE_USER', parts: [{ text: task.prompt }] }] : undefined
    const artifacts = includeArtifacts && answer.text ? [artifactOf(answer.text), ...this.sources()] : undefined
    return {
      id: task.id,
      contextId: ids.contextId,
      status,
      artifacts,
      history,
      metadata: { sessionId: task.sessionId },
    }
  }
}

/** Opens with the task so far, and closes once it has ended or needs input. */
export class TaskUpdates implements Translator {
  private hasOpened = false
  private hasArtifact = false

  constructor(
    private readonly id: RpcId,
    private readonly task: A2aTask,
  ) {}

  translate(batch: Happening[]): string {
    const frames = this.hasOpened ? [] : [this.opening(batch.filter((one) => !isLast(one)))]
    const rest = this.hasOpened ? batch : batch.filter(isLast)
    this.hasOpened = true
    frames.push(...rest.flatMap((happening) => this.updatesOf(happening)))
    return asEvents(frames.map((frame) => success(this.id, frame)))
  }

  refuse = (error: RunwireError) => asEvents([failure(this.id, error)])

  private opening(soFar: Happening[]): object {
    for (const happening of soFar) this.task.take(happening)
    this.hasArtifact = this.task.answer.text !== ''
    return { task: this.task.show() }
  }

  private updatesOf(happening: Happening): object[] {
    const { task } = this
    const updates: object[] = []
    const tellStatus = () => updates.push({ statusUpdate: { ...task.ids, status: task.status } })
    if (task.status.state === states.QUEUED && !isLast(happening)) {
      task.status = { state: states.RUNNING, timestamp: new Date().toISOString() }
      tellStatus()
    }
    const added = task.take(happening)
    const lastChunk = happening.type === 'end' && this.hasArtifact
    if (added !== '' || lastChunk) {
      // Without `append`, the artifact takes the place of the one before.
      const append = this.hasArtifact && added !== undefined
      updates.push({
        artifactUpdate: { ...task.ids, artifact: artifactOf(added ?? task.answer.text), append, lastChunk },
      })
      this.hasArtifact = true
    }
    if (isLast(happening)) {
      for (const artifact of task.sources())
        updates.push({ artifactUpdate: { ...task.ids, artifact, lastChunk: true } })
      tellStatus()
    }
    return updates
  }
}
