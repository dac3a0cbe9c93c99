import { useRunwire } from '../runwire.ts'

/** `useRunwire`, with all three providers configured. */
export function useProviders(options = {}) {
  const runwire = useRunwire(options)
  const { start } = runwire
  return Object.assign(runwire, {
    start: (moreEnv = {}) => start({ ...runwire.standIn.allEnv, ...moreEnv }),

    /** A new agent whose model, at this provider, gives these replies. It has no tools unless it is given some. */
    async agentOn(provider, replies = [], input = {}) {
      const model = runwire.standIn.script(...replies)
      return { model, agentId: await runwire.api.createAgent({ model: model.idFor(provider), tools: [], ...input }) }
    },
  })
}
