import { Ajv } from 'ajv'
import { messageOf, SetupError } from '../lib/errors.js'
import type { Tool } from './tool.js'
import type { CustomTool } from './toolbox.js'

export function fromCustom(custom: CustomTool): Tool {
  const { name, description, inputSchema, readOnly = false } = custom
  if (!/^[\w-]{1,64}$/.test(name))
    throw new SetupError(`The tool name "${name}" must be 1 to 64 letters, digits, _ or -.`)
  if (inputSchema.type !== 'object')
    throw new SetupError(`The inputSchema of the tool ${name} must have type "object".`)
  const ajv = new Ajv({ strict: false, validateFormats: false })
  try {
    const validate = ajv.compile(inputSchema)
    return {
      name,
      description,
      inputSchema,
      readOnly,
      faultIn: (input) => (validate(input) ? undefined : ajv.errorsText(validate.errors, { dataVar: 'input' })),
      async run(input, { actor, assignment: { task }, toolUseId, signal }) {
        const { workspaceId, sessionId, id: taskId } = task
        const output = await custom.run(input, {
          workspaceId,
          sessionId,
          taskId,
          toolUseId,
          userId: actor.userId,
          signal,
        })
        return typeof output === 'string' ? output : (JSON.stringify(output) ?? '')
      },
    }
  } catch (error) {
    throw new SetupError(`The inputSchema of the tool ${name} is not valid: ${messageOf(error)}`)
  }
}
