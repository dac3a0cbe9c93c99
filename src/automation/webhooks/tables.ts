import type { Generated, Selectable } from 'kysely'
import type { Tables } from '../../db/query.js'

export const webhookTopics = ['TASK_COMPLETED', 'TASK_FAILED', 'TASK_CANCELLED', 'TASK_WAITING'] as const
export type WebhookTopic = (typeof webhookTopics)[number]

declare module '../../db/query.js' {
  interface Tables {
    webhooks: {
      id: string
      workspaceId: string
      url: string
      topics: WebhookTopic[]
      agentIds: string[] | null
      sealedSecret: string
      sealedOldSecret: string | null
      oldSecretEndsAt: Date | null
      jobId: string | null
      sending: Generated<boolean>
      createdAt: Date
      updatedAt: Generated<Date>
    }
    webhookDeliveries: {
      id: string
      webhookId: string
      workspaceId: string
      noticeId: string
      ownerId: string | null
      taskId: string
      topic: WebhookTopic
      body: string | null
      nextAttemptAt: Date | null
      attempts: Generated<number>
      lastStatusCode: number | null
      lastError: string | null
      deliveredAt: Date | null
      createdAt: Generated<Date>
    }
  }
}

export type Webhook = Pick<
  Selectable<Tables['webhooks']>,
  'id' | 'workspaceId' | 'url' | 'topics' | 'agentIds' | 'updatedAt'
>
export type WebhookDelivery = Omit<
  Selectable<Tables['webhookDeliveries']>,
  'webhookId' | 'noticeId' | 'ownerId' | 'body'
>
