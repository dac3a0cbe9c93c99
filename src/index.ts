export type { AiSdkProvider, ModelOptions, Price, ProviderOptions } from './models/options.js'
export { createServer, type Server } from './server/create-server.js'
export type { ServerOptions } from './server/options.js'
export type { CustomTool, CustomToolContext } from './tools/custom-tool.js'
