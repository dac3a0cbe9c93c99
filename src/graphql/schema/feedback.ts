import { listFeedback, rateMessage, readFeedback, readOwnFeedback } from '../../evals/feedback.js'
import type { Feedback } from '../../evals/tables.js'
import { readMessages } from '../../sessions/messages/reads.js'
import type { Message } from '../../sessions/messages/tables.js'
import { builder, enumOf } from '../builder.js'
import { workspaceListField } from './connection.js'
import { time, userLink } from './fields.js'
import { nodeOf } from './node.js'
import { inputField } from './payloads.js'
import { AssistantMessageRef } from './refs.js'
import { inputOf, objectOf } from './types.js'

const Rating = enumOf('Rating', 'What a reader thought of an answer.', { UP: 'It was good.', DOWN: 'It was bad.' })

const FeedbackRef = nodeOf<Feedback>('Feedback', 'feedback', readFeedback, {
  description: "One user's rating of one answer. For its author and admins.",
  fields: (t) => ({
    message: t.field({
      description: 'The answer. It may since have been regenerated.',
      type: AssistantMessageRef,
      resolve: ({ messageId }, _args, context) => context.get(readMessages, messageId) as Promise<Message<'ASSISTANT'>>,
    }),
    rating: t.expose('rating', { description: 'Good or bad.', type: Rating }),
    comment: t.exposeString('comment', { description: 'Why, if they said.', nullable: true }),
    author: t.field(userLink('authorId', 'Who gave it.')),
    createdAt: t.expose('createdAt', time('When it was first given.')),
  }),
})

builder.objectField(AssistantMessageRef, 'viewerFeedback', (t) =>
  t.field({
    description: "The caller's own rating of it.",
    type: FeedbackRef,
    nullable: true,
    resolve: async ({ id }, _args, context) => (await context.many(readOwnFeedback, 'messageId', id))[0],
  }),
)

workspaceListField(
  'feedback',
  'For admins. The ratings of answers, newest first.',
  FeedbackRef,
  listFeedback,
  (arg) => ({
    agentId: arg.id({ description: "Only of this agent's answers." }),
    rating: arg({ description: 'Only these.', type: Rating }),
  }),
)

const RateMessageInput = inputOf('RateMessageInput', 'A rating of an answer.', (t) => ({
  messageId: t.id({ description: 'An AssistantMessage.', required: true }),
  rating: t.field({ description: "Null takes the caller's rating back.", type: Rating }),
  comment: t.string({ description: 'Up to 10,000 characters.' }),
}))

const RateMessagePayload = objectOf<Message<'ASSISTANT'>>(
  'RateMessagePayload',
  'The result of `rateMessage`.',
  (t) => ({
    message: t.field({
      description: 'The answer that was rated.',
      type: AssistantMessageRef,
      resolve: (message) => message,
    }),
  }),
)

inputField(
  'rateMessage',
  "For whoever sees the answer. It replaces the caller's earlier rating and comment.",
  { input: RateMessageInput, payload: RateMessagePayload },
  rateMessage,
)
