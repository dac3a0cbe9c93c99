export { createServer, type Server, type ServerOptions } from './server/create-server.js'
export type { CustomTool, CustomToolContext } from './tools/custom-tool.js'
