import { messageOf, SetupError } from '../lib/errors.js'
import { textOrJson } from '../lib/text.js'
import { compileInputSchema, legalToolName, mcpPrefix } from '../lib/tool-spec.js'
import { argumentsJsonOf } from '../models/provider.js'
import type { CustomTool } from './custom-tool.js'
import type { Tool } from './tool.js'

export async function fromCustom(custom: CustomTool): Promise<Tool> {
  const { name, description, inputSchema, readOnly = false } = custom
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
    faultIn,
    async run(input, { actor, assignment: { task }, toolUseId, inputJson, signal }) {
      const { workspaceId, sessionId, id: taskId } = task
      const images: Buffer[] = []
      const output = await custom.run(input, {
        workspaceId,
        sessionId,
        taskId,
        toolUseId,
        inputJson: argumentsJsonOf({ input, inputJson }),
        userId: actor.userId,
        signal,
        attachImage: (bytes) => void images.push(Buffer.from(bytes)),
      })
      return { text: textOrJson(output), images }
    },
  }
}
