import { isIPv6 } from 'node:net'

/** Addresses that mean "listen everywhere". The same variable sets up Ollama's own server. */
const loopbackOf: Record<string, string> = { '0.0.0.0': '127.0.0.1', '[::]': '[::1]' }

/** The URL that a value of OLLAMA_HOST stands for, if any. As in Ollama, the port is 11434 only without a scheme. */
export function ollamaUrl(value: string): string | undefined {
  const form = /^(?<scheme>https?:\/\/)?(?<address>[^/@?#]*)(?<path>\/(?!\/)[^?#]*)?$/
  const parts = form.exec(value.replace(/^["']+|["']+$/g, ''))?.groups
  if (!parts) return undefined
  const { scheme, address = '', path = '' } = parts
  const host = isIPv6(address) ? `[${address}]` : address.replace(/^(?=:|$)/, '127.0.0.1')
  const text = `${scheme ?? 'http://'}${host}${scheme || /:\d+$/.test(host) ? '' : ':11434'}${path}`
  if (!URL.canParse(text)) return undefined
  const url = new URL(text)
  url.hostname = loopbackOf[url.hostname] ?? url.hostname
  return url.href.replace(/\/+$/, '')
}
