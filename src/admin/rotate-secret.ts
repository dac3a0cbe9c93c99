import type { Actor } from '../access/actor.js'
import { rotateTriggerUrl } from '../automation/triggers/triggers.js'
import type { WebhookCore } from '../automation/webhooks/core.js'
import { rotateWebhookSecret } from '../automation/webhooks/webhooks.js'
import type { CatalogCore } from '../catalog/core.js'
import { rotateRuntimeToken } from '../catalog/runtimes.js'
import { notFound } from '../lib/errors.js'
import { kindOf } from '../lib/ids.js'
import { rotateHttpToolSecret } from '../tools/http/http-tools.js'

export function rotateSecret(core: WebhookCore & CatalogCore, actor: Actor, id: string): Promise<string> {
  switch (kindOf(id)) {
    case 'webhook':
      return rotateWebhookSecret(core, actor, id)
    case 'httpTool':
      return rotateHttpToolSecret(core, actor, id)
    case 'trigger':
      return rotateTriggerUrl(core, actor, id)
    case 'runtime':
      return rotateRuntimeToken(core, actor, id)
    default:
      throw notFound('A webhook, HTTP tool, trigger or runtime with this id was')
  }
}
