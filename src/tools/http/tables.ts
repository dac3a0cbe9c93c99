import type { Generated, Selectable } from 'kysely'
import type { Tables } from '../../db/query.js'
import type { JsonObject } from '../../lib/json.js'

declare module '../../db/query.js' {
  interface Tables {
    httpTools: {
      id: string
      workspaceId: string
      name: string
      description: string
      inputSchema: JsonObject
      url: string
      readOnly: boolean
      idempotent: boolean
      timeoutSeconds: number
      sealedSecret: string
      updatedAt: Generated<Date>
    }
  }
}

export type HttpTool = Omit<Selectable<Tables['httpTools']>, 'sealedSecret'>

export const httpToolColumns = [
  'id',
  'workspaceId',
  'name',
  'description',
  'inputSchema',
  'url',
  'readOnly',
  'idempotent',
  'timeoutSeconds',
  'updatedAt',
] as const
