import {
  createHttpTool,
  deleteHttpTool,
  httpToolDefaults,
  listHttpTools,
  longestCallSeconds,
  readHttpTools,
  updateHttpTool,
} from '../../tools/http/http-tools.js'
import type { HttpTool } from '../../tools/http/tables.js'
import { builder } from '../builder.js'
import { workspaceArg, workspaceIdDescription } from './connection.js'
import { time } from './fields.js'
import { nodeOf } from './node.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { type InputFields, inputOf, objectOf } from './types.js'

const about = {
  name: "As the model calls it, and as an agent's `tools` names it: 1 to 64 letters, digits, _ or -.",
  description: 'What the model is told of it.',
  inputSchema: 'A JSON Schema of type object. Arguments are checked against it before the call.',
  url: 'Where a call is posted. A private address must be in RUNWIRE_ALLOWED_HOSTS.',
  readOnly: 'It changes nothing, so it needs no approval, and a call that fails is sent again.',
  idempotent: 'The endpoint acts once for each Idempotency-Key, so a call that fails or is cut off is sent again.',
  timeoutSeconds: `For each try, ${longestCallSeconds} at most. Longer work answers 202, and calls back.`,
}

const HttpToolRef = nodeOf<HttpTool>('HttpTool', 'httpTool', readHttpTools, {
  description: 'A tool whose calls are signed POSTs to your backend. For admins.',
  fields: (t) => ({
    name: t.exposeString('name', { description: about.name }),
    description: t.exposeString('description', { description: about.description }),
    inputSchema: t.expose('inputSchema', { description: about.inputSchema, type: 'JSON' }),
    url: t.exposeString('url', { description: about.url }),
    readOnly: t.exposeBoolean('readOnly', { description: about.readOnly }),
    idempotent: t.exposeBoolean('idempotent', { description: about.idempotent }),
    timeoutSeconds: t.exposeInt('timeoutSeconds', { description: about.timeoutSeconds }),
    updatedAt: t.expose('updatedAt', time('When it was last changed.')),
  }),
})

builder.queryField('httpTools', (t) =>
  t.field({
    description: 'For admins. By name.',
    type: [HttpToolRef],
    args: workspaceArg,
    resolve: (_root, { workspaceId }, { core, actor }) => listHttpTools(core.db, actor, workspaceId),
  }),
)

const toolFields = (t: InputFields, required: boolean, defaults: Partial<typeof httpToolDefaults>) => ({
  description: t.string({ description: about.description, required }),
  inputSchema: t.field({ description: about.inputSchema, type: 'JSON', required }),
  url: t.string({ description: about.url, required }),
  readOnly: t.boolean({ description: about.readOnly, defaultValue: defaults.readOnly }),
  idempotent: t.boolean({ description: about.idempotent, defaultValue: defaults.idempotent }),
  timeoutSeconds: t.int({ description: about.timeoutSeconds, defaultValue: defaults.timeoutSeconds }),
})

const CreateHttpToolInput = inputOf('CreateHttpToolInput', 'A new HTTP tool.', (t) => ({
  workspaceId: t.id({ description: workspaceIdDescription }),
  name: t.string({ description: about.name, required: true }),
  ...toolFields(t, true, httpToolDefaults),
}))

const UpdateHttpToolInput = inputOf('UpdateHttpToolInput', 'Changes to an HTTP tool.', (t) => ({
  ...toolFields(t, false, {}),
  ifUpdatedAt: t.field({ description: "CONFLICT unless this is still the tool's `updatedAt`.", type: 'DateTime' }),
}))

const CreateHttpToolPayload = objectOf<{ httpTool: HttpTool; secret: string }>(
  'CreateHttpToolPayload',
  'A new HTTP tool and its secret.',
  (t) => ({
    httpTool: t.expose('httpTool', { description: 'The tool.', type: HttpToolRef }),
    secret: t.exposeString('secret', { description: 'Verifies its calls, as Standard Webhooks. Shown once.' }),
  }),
)

inputField(
  'createHttpTool',
  'For admins.',
  { input: CreateHttpToolInput, payload: CreateHttpToolPayload },
  createHttpTool,
)
updateField(
  'updateHttpTool',
  'For admins. It holds from the next call on, also in tasks that are under way.',
  { input: UpdateHttpToolInput, payload: payloadOf(HttpToolRef, 'httpTool') },
  updateHttpTool,
)
deleteField('deleteHttpTool', 'For admins. Calls that wait for their callback still take it.', deleteHttpTool)
