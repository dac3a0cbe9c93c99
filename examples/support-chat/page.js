import { Chat, Client } from 'runwire/client'

// It is called again when the token expires.
async function getToken() {
  const response = await fetch('/token', { method: 'POST' })
  if (!response.ok) throw new Error(await response.text())
  return response.text()
}

const [form, log, status] = ['form', '[role=log]', '[role=status]'].map((selector) => document.querySelector(selector))
const client = new Client(RUNWIRE_URL, getToken)
const { sessions } = await client.request('{ sessions(first: 1) { nodes { id } } }').catch((error) => {
  status.textContent = error.message
  throw error
})
const [latest] = sessions.nodes
const chat = new Chat(client, {
  ...(latest ? { sessionId: latest.id } : { agentId: AGENT_ID }),
  tools: {
    read_cart: { description: "Reads the customer's cart.", run: () => document.querySelector('#cart').textContent },
  },
})

const bubble = (className, textContent) => Object.assign(document.createElement('p'), { className, textContent })

chat.subscribe(({ messages, draft, connected, ended, error }) => {
  const said = [...messages, ...(draft ? [{ ...draft, __typename: 'AssistantMessage' }] : [])].filter(
    ({ text }) => text,
  )
  log.replaceChildren(...said.map(({ __typename, text }) => bubble(__typename, text)))
  status.textContent = connected ? ((error ?? ended?.error)?.message ?? '') : 'Reconnecting…'
})

form.addEventListener('submit', async (event) => {
  event.preventDefault()
  try {
    await chat.send(form.elements.text.value)
    form.reset()
  } catch (error) {
    status.textContent = error.message
  }
})
form.hidden = false
