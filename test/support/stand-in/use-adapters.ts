import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock'
import { createGoogleGenerativeAI } from '@ai-sdk/google'
import { createGoogleGenerativeAI as createGoogle4 } from 'ai-sdk-google-4'
import { apiKey, providers } from './stand-in.ts'
import { useProviders } from './use-providers.ts'

/** A provider for each adapter. The last three are the AI SDK's real packages, and `google4` has its newer interface. */
export const adapters = [...providers, 'responses', 'bedrock', 'google', 'google4']

const namedProviders = ({ url }) => ({
  responses: { kind: 'openai-responses', baseUrl: `${url}/responses/v1`, apiKey },
  bedrock: createAmazonBedrock({ baseURL: `${url}/bedrock`, region: 'us-east-1', apiKey }),
  google: createGoogleGenerativeAI({ baseURL: `${url}/google`, apiKey }),
  google4: createGoogle4({ baseURL: `${url}/google`, apiKey }),
})

/** `useProviders`, with all of those configured. */
export const useAdapters = ({ models = {}, ...options } = {}) =>
  useProviders({ ...options, config: (standIn) => ({ providers: namedProviders(standIn), models }) })
