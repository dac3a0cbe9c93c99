import type { OfferedAgent } from '../../catalog/offered-agents.js'
import { mediaTypes } from '../../documents/kinds.js'
import { version } from '../../lib/package-file.js'
import { imageTypes } from '../../models/images.js'

export const protocolVersion = '1.0'

export function cardOf({ id, name, description }: OfferedAgent, publicUrl: string) {
  const about = description || `The agent ${name}.`
  return {
    name,
    description: about,
    version,
    supportedInterfaces: [{ url: `${publicUrl}/agents/${id}/a2a`, protocolBinding: 'JSONRPC', protocolVersion }],
    capabilities: { streaming: true, pushNotifications: false, extendedAgentCard: false },
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
    defaultInputModes: [
      'text/plain',
      'application/json',
      ...imageTypes,
      ...Object.values(mediaTypes).filter((type) => type !== 'text/plain'),
    ],
    defaultOutputModes: ['text/plain'],
    // An agent's own skills are for members to see.
    skills: [{ id: 'chat', name, description: about, tags: ['chat'] }],
  }
}
