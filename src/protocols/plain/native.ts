import type { SessionEvent } from '../../events/tables.js'
import { parseKeepingDigits } from '../../lib/exact-json.js'
import { contentOf, textOf, userTextOf } from '../../sessions/messages/content.js'
import type { Message, ToolUse } from '../../sessions/messages/tables.js'
import type { Task } from '../../sessions/tables.js'
import type { EventObjects } from './event-objects.js'
import type { Format } from './format.js'

// Rows hold more than a client may see, so every field is named here.

const pick = <Row, Key extends keyof Row>(row: Row, ...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, row[key]]))

function usageOf(owner: Task | Message, objects: EventObjects) {
  const usage = objects.usage(owner)
  return usage && pick(usage, 'inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'costUsd')
}

const taskOf = (task: Task, objects: EventObjects) => ({
  ...pick(task, 'id', 'status', 'source', 'prompt', 'issueKey', 'idempotencyKey', 'metadata', 'priority'),
  ...pick(task, 'result', 'stopReason', 'createdAt', 'updatedAt', 'dispatchedAt', 'startedAt', 'completedAt'),
  output: task.outputJson && parseKeepingDigits(task.outputJson),
  error: objects.error(task),
  usage: usageOf(task, objects),
})

const headOf = (type: string, message: Message) => ({ type, ...pick(message, 'id', 'sequence', 'createdAt') })

const callOf = (call: ToolUse) => ({
  ...headOf('ToolUse', call),
  ...pick(call.body, 'toolName', 'input'),
  status: call.status ?? 'PENDING',
  awaiting: call.awaiting,
})

const resultOf = (result: Message<'TOOL_RESULT'>) => ({
  ...headOf('ToolResult', result),
  output: result.body.isError ? null : result.body.text,
  error: result.body.isError ? result.body.text : null,
})

function toolUseOf(id: string, objects: EventObjects) {
  const call = objects.call(id)
  return {
    ...callOf(call),
    result: call.resultId && resultOf(objects.message(call.resultId) as Message<'TOOL_RESULT'>),
  }
}

function blockOf(block: ReturnType<typeof contentOf>[number]) {
  if (block.type === 'frame') return { type: 'ImageBlock', ...pick(block, 'label', 'timestamp') }
  if (block.type === 'file') return { type: 'FileBlock', name: block.name, fileId: block.id }
  if (block.type === 'transcript') return { type: 'TranscriptBlock', ...pick(block, 'label', 'start', 'end', 'text') }
  return { type: block.type === 'text' ? 'TextBlock' : 'ThinkingBlock', text: block.text }
}

function messageOf(message: Message, objects: EventObjects): object {
  switch (message.kind) {
    case 'USER':
      return { ...headOf('UserMessage', message), content: contentOf(message).map(blockOf), text: userTextOf(message) }
    case 'ASSISTANT': {
      const { blocks, model, stopReason, citations } = message.body
      const content = contentOf(message).map(blockOf)
      const usage = usageOf(message, objects)
      return {
        ...headOf('AssistantMessage', message),
        content,
        text: textOf(blocks),
        model,
        stopReason,
        usage,
        citations,
      }
    }
    case 'TOOL_USE':
      return toolUseOf(message.id, objects)
    case 'TOOL_RESULT':
      return { ...resultOf(message), toolUse: callOf(objects.call(message.body.toolUseId)) }
  }
}

function fieldsOf({ type, data, taskId }: SessionEvent, objects: EventObjects): object {
  const task = () => taskOf(objects.task(taskId), objects)
  switch (type) {
    case 'TaskQueued':
    case 'TaskFinished':
      return { task: task() }
    case 'RunStarted':
      return { task: task(), run: pick(objects.run(data.runId), 'id', 'number', 'startedAt', 'endedAt', 'lost') }
    case 'MessageAdded':
      return { message: messageOf(objects.message(data.messageId), objects) }
    case 'InputRequested':
      return { task: task(), toolUses: objects.awaited(data).map((id) => toolUseOf(id, objects)) }
    case 'ToolCallFinished':
      return { toolUse: toolUseOf(data.toolUseId, objects), isError: data.isError, preview: objects.preview(data) }
    case 'ToolCallStarted':
    case 'ToolUseDecided': {
      const { toolUseId, ...rest } = data
      return { toolUse: toolUseOf(toolUseId, objects), ...rest }
    }
    case 'TextDelta':
    case 'ThinkingDelta':
    case 'DraftDiscarded':
    case 'MessagesRemoved':
    case 'ContextCompacted':
      return data
  }
}

/** One frame for each event, with the fields of its GraphQL type. `type` stands for `__typename`. */
export const nativeFormat: Format = {
  looksInto: () => true,
  framesOf(event, objects) {
    const { type, sequence, sessionId, taskId, createdAt } = event
    return [{ type, sequence, sessionId, taskId, createdAt, ...fieldsOf(event, objects) }]
  },
}
