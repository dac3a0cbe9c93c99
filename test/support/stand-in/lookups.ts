/** The context that Ollama runs a script with. */
const contextOf = ({ window }) => (Number.isFinite(window) ? window : 131_072)

function shown(script) {
  return {
    parameters: `stop    "<end>"${script?.numCtx ? `\nnum_ctx    ${script.numCtx}` : ''}`,
    model_info: { 'general.architecture': 'llama', 'llama.context_length': 131_072 },
    ...script?.listed,
  }
}

/** The answer to a request that asks about models, or undefined for any other. */
export function lookUp(provider, route, body, scripts) {
  const all = [...scripts.values()]
  const nameOf = ({ name }) => `${name}:latest`
  if (route === '/v1/models') return { data: all.map(({ name, listed }) => ({ id: name, ...listed })), has_more: false }
  if (provider !== 'ollama') return undefined
  if (route === '/api/tags') return { models: all.map((script) => ({ name: nameOf(script) })) }
  if (route === '/api/chat' && body.messages.length === 0 && scripts.has(body.model)) {
    scripts.get(body.model).loaded = true
    return { done: true, done_reason: 'load' }
  }
  if (route === '/api/show') return shown(scripts.get(body.model))
  if (route !== '/api/ps') return undefined
  const loaded = all.filter((script) => script.loaded)
  return { models: loaded.map((script) => ({ name: nameOf(script), context_length: contextOf(script) })) }
}
