import { z } from 'zod'
import { filledText } from '../lib/input.js'
import { notForEndUsers, type Tool, takingInput } from './tool.js'

export const delegateInput = z.object({
  agent: z.string().describe("The other agent's name or id."),
  prompt: filledText.describe('All that it needs to know. It does not see this conversation.'),
})

export const delegate: Tool = {
  name: 'delegate',
  description:
    'Gives a task to another agent of this workspace, and answers with its result. Several calls in a row run side by side.',
  readOnly: false,
  answeredBy: 'agent',
  appliesTo: notForEndUsers,
  ...takingInput(delegateInput),
}
