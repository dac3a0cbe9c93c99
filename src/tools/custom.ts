import { messageOf, SetupError } from '../lib/errors.js'
import { textOrJson } from '../lib/text.js'
import { compileInputSchema, legalToolName, mcpPrefix } from '../lib/tool-spec.js'
import { argumentsJsonOf } from '../models/provider.js'
import type { CustomTool } from './custom-tool.js'
import { type Tool, userOf } from './tool.js'
import { unwrap } from './wrapped-content.js'

export async function fromCustom(custom: CustomTool): Promise<Tool> {
  const { name, description, inputSchema, readOnly = false, idempotent } = custom
  if (!legalToolName.test(name) || name.startsWith(mcpPrefix)) {
    throw new SetupError(`The tool name "${name}" must be 1 to 64 letters, digits, _ or -, and not start with mcp__.`)
  }
  const faultIn = await compileInputSchema(inputSchema).catch((error: unknown) => {
    throw new SetupError(`The inputSchema of the tool ${name} ${messageOf(error)}.`)
  })
  return {
    name,
    description,
    inputSchema,
    readOnly,
    idempotent,
    faultIn,
    async run(input, context) {
      const { toolUseId, inputJson, signal } = context
      const { workspaceId, sessionId, id: taskId } = context.assignment.task
      const { id: userId, endUserId, groups } = userOf(context)
      const images: Buffer[] = []
      const output = await custom.run(input, {
        workspaceId,
        sessionId,
        taskId,
        toolUseId,
        inputJson: argumentsJsonOf({ input, inputJson }),
        userId,
        endUserId,
        groups,
        signal,
        traceparent: context.trace?.traceparent,
        attachImage: (bytes) => void images.push(Buffer.from(bytes)),
      })
      if (!(output instanceof Uint8Array)) return { text: textOrJson(output), images }
      const read = await unwrap(context, { bytes: Buffer.from(output) })
      return { text: read.text, images: [...images, ...read.images] }
    },
  }
}
