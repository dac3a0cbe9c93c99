import { Fragment, type ReactNode, useEffectEvent, useLayoutEffect, useRef, useState } from 'react'
import { RunwireError } from 'runwire/client'
import { newIdempotencyKey, useUnsaved } from '../data/unsaved.js'
import { useAction } from '../data/use-action.js'
import { useRoute } from '../shell/route.js'
import { Button } from './button.js'
import { Source } from './details.js'
import { explain, inPlainWords } from './explain.js'
import { FaultContext, type Faults } from './field.js'
import { applyEdits, changedFields, type Edits, editsBetween, sameValues, valuesIn } from './form-values.js'
import { Failure, Notice } from './states.js'
import { toast } from './toast.js'

/** What a form knows beside its values. */
export interface Submission {
  /** For an update: of what `read` makes of the form, only the fields that the user has changed. */
  changes<Input extends object>(read: (form: FormData) => Input): Partial<Input>
  /** For an update: the `updatedAt` of what the form shows. */
  ifUpdatedAt: string | undefined
  /** For a creation: the same for every try, until one succeeds. */
  idempotencyKey: string
  /** It was sent with the `otherSubmit` button. */
  isOther: boolean
}

export interface FormProps<Thing = undefined> {
  /** The words on its button. */
  submit: string
  /** The words on a second button that sends it. */
  otherSubmit?: string
  danger?: boolean
  /** The control whose value must be unique, which a CONFLICT is about. */
  clashesOn?: string
  /** Tells its unsaved text from that of the page's other forms. Default: `submit`. */
  name?: string
  /** What it edits, as it is now, and how to read that again. */
  editing?: { thing: Thing; reload(): Promise<unknown> }
  onSubmit(form: FormData, submission: Submission): Promise<unknown>
  onClose(): void
  /**
   * All its controls must be there from the start, or come of its own state. A function is given the thing as the form
   * took it, so that a change from elsewhere does not move the fields while someone types.
   */
  children: ReactNode | ((thing: Thing) => ReactNode)
}

const versionOf = (thing: unknown) => (thing as { updatedAt?: string | null } | undefined)?.updatedAt ?? undefined

/** The error of `tools[2]` belongs to the control named `tools`. That of a size names its field only in its words. */
function faultOf(error: unknown, clashesOn = '') {
  if (!(error instanceof RunwireError)) return
  const tooLarge = /(?<=^The size of )\w+(?= in bytes)/
  const unnamed = error.code === 'CONFLICT' ? clashesOn : (tooLarge.exec(error.message)?.[0] ?? '')
  const field = String(error.details.field ?? unnamed)
  const message = error.message.replace(tooLarge, 'the text').replace(`${field}: `, '')
  return { name: field.replace(/[.[].*/, ''), text: inPlainWords(message) }
}

/** The control of a `Field`, which has a place for a fault. */
const fieldNamed = (form: HTMLFormElement, name = '') =>
  form.querySelector<HTMLElement>(`.field > label + [name="${CSS.escape(name)}"]`)

/** Shows, of each edited control of a form that is still as stored, what someone else has put there since. */
function clashesIn(edits: Edits, form: HTMLFormElement): Faults {
  const stored = new FormData(form)
  const clashes = Object.entries(edits).flatMap(([name, { now, was }]) => {
    const [theirs, control] = [valuesIn(stored, name), fieldNamed(form, name)]
    if (!control || sameValues(theirs, was) || sameValues(theirs, now)) return []
    const text = control instanceof HTMLSelectElement ? control.selectedOptions[0]?.text : theirs.join()
    const clash = (
      <>
        This was also changed elsewhere. Saving replaces what it holds now:
        <Source text={text || '(nothing)'} />
      </>
    )
    return [[name, clash]]
  })
  return Object.fromEntries(clashes)
}

const notices = {
  restored: 'Your unsaved changes are back.',
  clashed: 'This was changed while you were editing. Your changes are kept on top of that: check, and save again.',
}

/**
 * Keeps what is typed until it is saved or discarded. An error that names one of its controls is shown under it, and the
 * focus goes there; any other is shown last.
 */
export function Form<Thing = undefined>(props: FormProps<Thing>) {
  const { submit, otherSubmit, danger, clashesOn, name = submit, editing, onSubmit, onClose, children } = props
  const unsaved = useUnsaved<{ edits: Edits; key: string }>(`${useRoute().path} ${name}`)
  const element = useRef<HTMLFormElement>(null)
  const opened = useRef(new FormData())
  const [key] = useState(() => ({ value: unsaved.get()?.key ?? newIdempotencyKey() }))
  const [shown, setShown] = useState({ thing: editing?.thing, round: 0, focused: '' })
  /** The version that the server has refused a save on. */
  const [refused, setRefused] = useState<string>()
  const [faults, setFaults] = useState<Faults>({})
  const [notice, setNotice] = useState<keyof typeof notices>()
  const restoring = useRef(false)

  function showAnew(): void {
    const focused = element.current?.querySelector(':focus')?.getAttribute('name') ?? ''
    setShown({ thing: editing?.thing, round: shown.round + 1, focused })
  }
  const version = versionOf(shown.thing)
  if (editing?.thing && versionOf(editing.thing) !== version && (refused === version || !unsaved.get())) showAnew()

  const restore = useEffectEvent((form: HTMLFormElement) => {
    opened.current = new FormData(form)
    const edits = unsaved.get()?.edits ?? {}
    const clashes = clashesIn(edits, form)
    setFaults(clashes)
    const [clashing] = Object.keys(clashes)
    if (clashing || shown.focused) fieldNamed(form, clashing ?? shown.focused)?.focus({ preventScroll: !clashing })
    // React hears no event while it draws. This is still before anything is painted or typed.
    queueMicrotask(() => {
      restoring.current = true
      applyEdits(form, edits)
      // Again for the controls that the first pass has brought out.
      applyEdits(form, edits)
      restoring.current = false
      if (editsBetween(opened.current, new FormData(form))) setNotice((before) => before ?? 'restored')
    })
  })
  useLayoutEffect(() => void (shown && element.current && restore(element.current)), [shown])

  function keep(): void {
    if (!element.current) return
    const edits = editsBetween(opened.current, new FormData(element.current))
    unsaved.set(edits && { edits, key: key.value })
  }

  function discard(): void {
    unsaved.set(undefined)
    key.value = newIdempotencyKey()
    setNotice(undefined)
    showAnew()
  }

  const action = useAction(
    async (form: HTMLFormElement, isOther: boolean) => {
      keep()
      setFaults({})
      setNotice(undefined)
      const data = new FormData(form)
      try {
        await onSubmit(data, {
          changes: (read) => changedFields(read, data, opened.current),
          ifUpdatedAt: version,
          idempotencyKey: key.value,
          isOther,
        })
        opened.current = data
        unsaved.set(undefined)
        key.value = newIdempotencyKey()
      } catch (error) {
        if (!form.isConnected) return toast(`“${submit}” failed. ${explain(error as Error)}`, 'danger')
        const fault = faultOf(error, clashesOn)
        if (fault?.name === 'ifUpdatedAt') {
          if (!editing) throw new Error('This was changed a moment ago. Check it, and try again.')
          await editing.reload()
          setRefused(version)
          return setNotice('clashed')
        }
        if (fault?.name === 'idempotencyKey') {
          key.value = newIdempotencyKey()
          keep()
          throw new Error(
            'Your earlier try went through, though its answer was lost. Send this again only to make another.',
          )
        }
        const control = fieldNamed(form, fault?.name)
        if (!fault || !control || control.closest('[hidden]')) throw error
        setFaults({ [fault.name]: fault.text })
        control.focus()
      }
    },
    { inline: true },
  )

  return (
    <form
      ref={element}
      className="stack"
      aria-busy={action.pending}
      onChange={() => {
        if (restoring.current) return
        keep()
        // Again once React has drawn what the change brings out or takes away.
        setTimeout(keep)
      }}
      onSubmit={(event) => {
        event.preventDefault()
        event.stopPropagation()
        void action.run(event.currentTarget, false)
      }}
    >
      <FaultContext value={faults}>
        <Fragment key={shown.round}>
          {typeof children === 'function' ? children(shown.thing as Thing) : children}
        </Fragment>
      </FaultContext>
      {notice && (
        <Notice tone={notice === 'clashed' ? 'warning' : 'neutral'}>
          <span className="grow">{notices[notice]}</span>
          <Button onClick={discard}>Discard my changes</Button>
        </Notice>
      )}
      {action.error && <Failure error={action.error} />}
      <div className="row end form-actions">
        <Button disabled={action.pending} onClick={onClose}>
          Cancel
        </Button>
        {otherSubmit && (
          <Button
            disabled={action.pending}
            onClick={({ currentTarget: { form } }) => form?.reportValidity() && action.run(form, true)}
          >
            {otherSubmit}
          </Button>
        )}
        <Button type="submit" variant={danger ? 'danger' : 'primary'} pending={action.pending}>
          {submit}
        </Button>
      </div>
    </form>
  )
}
