import { RunwireError } from 'runwire/client'
import { createStore } from '../data/store.js'
import { newIdempotencyKey, type Unsaved, useUnsaved } from '../data/unsaved.js'
import { useConsole } from '../shell/context.js'
import { explain } from '../ui/explain.js'
import { toast } from '../ui/toast.js'

export interface Outgoing {
  text: string
  images: string[]
  /** These have been uploaded already. */
  files: { id: string; name: string }[]
  /** Stays while it is unchanged, so that it is stored once however often it is sent. */
  key: string
}

/** Images are too large for the storage, so a reload loses them. */
type Kept = Unsaved<Omit<Outgoing, 'images'>>

const outgoing = (text = '', images: string[] = [], files: Outgoing['files'] = []): Outgoing => ({
  text,
  images,
  files,
  key: newIdempotencyKey(),
})

export const isBlank = ({ text, images, files }: Outgoing) => !text.trim() && images.length + files.length === 0

function joined(all: Outgoing[]): Outgoing {
  const [first, ...more] = all.filter(({ text, images, files }) => text || images.length + files.length > 0)
  if (!first || more.length === 0) return first ?? outgoing()
  const text = all.flatMap((one) => one.text || []).join('\n')
  const files = new Map(all.flatMap((one) => one.files).map((file) => [file.id, file]))
  return outgoing(text, [...new Set(all.flatMap(({ images }) => images))], [...files.values()])
}

/** The key is new with every change, so only an earlier try of this very message can have used it. */
export const wasSentBefore = (error: unknown) =>
  error instanceof RunwireError && error.code === 'CONFLICT' && error.details.field === 'idempotencyKey'

/** What is typed for one chat, and what is on its way. It outlives the screen, and what is not sent returns to the box. */
export class Outbox {
  readonly state = createStore({ typed: outgoing(), sending: [] as Outgoing[] })
  private line = Promise.resolve()
  private kept: Kept | undefined

  /** The first place that it is given holds what a reload has left. */
  keepIn(kept: Kept): void {
    if (!this.kept) this.state.set({ typed: { ...outgoing(), ...kept.get() }, sending: [] })
    this.kept = kept
  }

  type(changes: Partial<Omit<Outgoing, 'key'>>): void {
    const { typed, sending } = this.state.get()
    this.set({ ...typed, ...changes, key: newIdempotencyKey() }, sending)
  }

  add(text: string, images: string[] = [], files: Outgoing['files'] = []): void {
    const { typed, sending } = this.state.get()
    this.set(joined([typed, outgoing(text, images, files)]), sending)
  }

  /** Sends what is typed, or else `text`, after those before it. If one fails, those behind it return with it. */
  send(deliver: (message: Outgoing) => Promise<unknown>, text?: string): void {
    const before = this.state.get()
    const message = text ? outgoing(text) : before.typed
    this.set(text ? before.typed : outgoing(), [...before.sending, message])
    this.line = this.line.then(async () => {
      if (!this.state.get().sending.includes(message)) return
      const failure = await deliver(message).then(
        () => undefined,
        (error: Error) => (wasSentBefore(error) ? undefined : error),
      )
      const { typed, sending } = this.state.get()
      if (!failure) return this.set(typed, sending.slice(1))
      this.set(joined([...sending, typed]), [])
      toast(`${explain(failure)} Your message is back in its box.`, 'danger')
    })
  }

  private set(typed: Outgoing, sending: Outgoing[]): void {
    const { text, files, key } = joined([...sending, typed])
    this.kept?.set(text || files.length > 0 ? { text, files, key } : undefined)
    this.state.set({ typed, sending })
  }
}

const outboxes = new Map<string, Outbox>()

/** That of a session, or of the chat that is not yet started. */
export function useOutbox(sessionId = 'new') {
  const { viewer, workspace } = useConsole()
  const kept: Kept = useUnsaved(`message ${sessionId}`)
  const nameOf = (id: string) => `${viewer.id} ${workspace.id} ${id}`
  const outbox = outboxes.get(nameOf(sessionId)) ?? new Outbox()
  outboxes.set(nameOf(sessionId), outbox)
  outbox.keepIn(kept)
  /** Gives it, with all that has been typed meanwhile, to the session that its first message started. */
  function handTo(id: string): void {
    kept.set(undefined)
    outboxes.delete(nameOf(sessionId))
    outboxes.set(nameOf(id), outbox)
  }
  return { outbox, handTo }
}

export const attachmentsOf = ({ images, files }: Outgoing) => ({
  images,
  ...(files.length > 0 && { fileIds: files.map(({ id }) => id) }),
})
