import { Page } from '../ui/page.js'
import { Empty } from '../ui/states.js'

export function ChatPage() {
  return (
    <Page title="Chat">
      <Empty icon="chat" title="Chat from a terminal">
        Run <code>npx runwire chat "Hello"</code>.
      </Empty>
    </Page>
  )
}
