import './chat.css'
import { useState } from 'react'
import { IconButton } from '../ui/button.js'
import { NewChat } from './new-chat.js'
import { SessionList } from './session-list.js'
import { SessionView } from './session-view.js'

export function ChatPage({ id }: { id?: string }) {
  const [listOpen, setListOpen] = useState(false)
  const [inspecting, setInspecting] = useState(false)
  const listButton = (
    <IconButton
      icon="panel"
      label="Sessions"
      className="list-button"
      aria-expanded={listOpen}
      onClick={() => setListOpen(!listOpen)}
    />
  )
  return (
    <div className="chat" data-list-open={listOpen} data-inspecting={inspecting && id !== undefined}>
      <SessionList currentId={id} onChoose={() => setListOpen(false)} />
      {id ? (
        <SessionView key={id} id={id} listButton={listButton} inspecting={inspecting} onInspect={setInspecting} />
      ) : (
        <NewChat listButton={listButton} />
      )}
    </div>
  )
}
