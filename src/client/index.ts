export { type ErrorCode, RunwireError } from '../lib/errors.js'
export { typePolicies, urqlKeys } from './cache-policies.js'
export { possibleTypes, urqlSchema } from './cache-shape.generated.js'
export { Chat, type ChatOptions, type ChatState, type SendOptions } from './chat.js'
export {
  Client,
  type FollowOptions,
  type Operation,
  type SessionEvent,
  type SubscribeOptions,
  type UploadedFile,
} from './client.js'
export type { ClientTool } from './client-tools.js'
export {
  type AssistantMessage,
  applyEvent,
  type Conversation,
  type Draft,
  emptyConversation,
  type Message,
  type Task,
  type ToolUse,
  type UserMessage,
} from './conversation.js'
export type { TokenSource } from './credentials.js'
export { timelineOf, type Unanswered } from './timeline.js'
