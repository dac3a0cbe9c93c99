const claimFields = `runId taskId sessionId prompt issueKey agentName instructions model runtimeConfig maxIterations maxCostUsd
  skills { name files { path content } } priorSessionId priorWorkDir leaseSeconds`

/** A new runtime, an agent on it, and the three calls of a daemon to make by hand. */
export async function createLocalAgent(api, input = {}) {
  const { runtime, secret } = await api.mutate('createRuntime', { name: 'Laptop' }, 'runtime { id } secret')
  const agentId = await api.createAgent({ runtimeId: runtime.id, ...input })
  const own = () => api.as(secret)
  const daemon = {
    claim: async (waitSeconds = 0) =>
      (await own().gql(`mutation { claimTask(waitSeconds: ${waitSeconds}) { claim { ${claimFields} } } }`)).claim,
    report: async ({ runId }, batch, output = [], more = {}) =>
      (await own().mutate('reportRun', { runId, batch, output, ...more }, 'stop')).stop,
    finish: async ({ runId }, end = {}) => (await own().mutate('finishRun', { runId, ...end }, 'status')).status,
  }
  return { runtimeId: runtime.id, secret, agentId, daemon }
}
