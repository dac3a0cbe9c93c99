/** The context that Ollama runs a script with. */
const contextOf = ({ window }) => (Number.isFinite(window) ? window : 131_072)

function shown(script) {
  return {
    parameters: `stop    "<end>"${script?.numCtx ? `\nnum_ctx    ${script.numCtx}` : ''}`,
    model_info: { 'general.architecture': 'llama', 'llama.context_length': 131_072 },
  }
}

/** The answer to a request that asks about models, or undefined for any other. */
export function lookUp(provider, route, body, scripts) {
  const all = [...scripts.values()]
  const nameOf = ({ name }) => (provider === 'ollama' ? `${name}:latest` : name)
  if (route === '/v1/models') return { data: all.map((script) => ({ id: nameOf(script) })), has_more: false }
  if (provider !== 'ollama') return undefined
  if (route === '/api/show') return shown(scripts.get(body.model))
  if (route !== '/api/ps') return undefined
  const loaded = all.filter((script) => script.loaded)
  return { models: loaded.map((script) => ({ name: nameOf(script), context_length: contextOf(script) })) }
}
