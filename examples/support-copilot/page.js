const fromShop = async (path, method) => (await fetch(path, { method })).json()
const element = (tag, textContent, className = '') =>
  Object.assign(document.createElement(tag), { textContent, className })
const [orders, log, status, form] = ['ul', '[role=log]', '[role=status]', 'form'].map((one) =>
  document.querySelector(one),
)
const showError = (error) => {
  status.textContent = error.message
}
addEventListener('error', showError)

async function showOrders() {
  const all = Object.entries(await fromShop('/orders'))
  orders.replaceChildren(...all.map(([id, order]) => element('li', `Order ${id}, ${order.item}: ${order.status}`)))
}
await showOrders()

const { url, agentId } = await fromShop('/settings')
// With a bundler: import { Chat, Client } from 'runwire/client'
const { Chat, Client } = await import(`${url}/client.js`)
// The function is called again when the JWT expires.
const client = new Client(url, () => fromShop('/token', 'POST'))
const [latest] = (await client.request('{ sessions(first: 1) { nodes { id } } }')).sessions.nodes
const chat = new Chat(client, latest ? { sessionId: latest.id } : { agentId })

function show({ __typename, text, citations = [] }) {
  const paragraph = element('p', text, __typename)
  for (const { title, url, quote } of citations)
    paragraph.append(Object.assign(element('a', `Source: ${title}`), { title: quote }, url && { href: url }))
  return paragraph
}

chat.subscribe(({ messages, draft, pending, ended, connected, error }) => {
  const said = [...messages, { ...draft, __typename: 'AssistantMessage' }].filter(({ text }) => text)
  log.replaceChildren(...said.map(show))
  const waiting = pending.some(({ approver }) => approver === 'STAFF') ? 'Waiting for our staff to approve…' : ''
  status.textContent = connected ? ((error ?? ended?.error)?.message ?? waiting) : 'Reconnecting…'
  if (ended) showOrders()
})

form.addEventListener('submit', (event) => {
  event.preventDefault()
  const { text } = form.elements
  chat.send(text.value).then(() => Object.assign(text, { value: '' }), showError)
})
form.hidden = false
