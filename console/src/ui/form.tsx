import { Fragment, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { RunwireError } from 'runwire/client'
import { newIdempotencyKey, useUnsaved } from '../data/unsaved.js'
import { useAction } from '../data/use-action.js'
import { useRoute } from '../shell/route.js'
import { Button } from './button.js'
import { inPlainWords } from './explain.js'
import { FaultContext } from './field.js'
import { applyEdits, changedFields, type Edits, editsBetween, sameValues, valuesIn } from './form-values.js'
import { Failure, Notice } from './states.js'

/** What a form knows beside its values. */
export interface Submission {
  /** For an update: of what `read` makes of the form, only the fields that the user has changed. */
  changes<Input extends object>(read: (form: FormData) => Input): Partial<Input>
  /** For an update: the `updatedAt` of what the form shows. */
  ifUpdatedAt: string | undefined
  /** For a creation: the same for every try, until one succeeds. */
  idempotencyKey: string
}

export interface FormProps<Thing = undefined> {
  /** The words on its button. */
  submit: string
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

/** The error of `tools[2]` belongs to the control named `tools`. */
function faultOf(error: unknown, clashesOn = '') {
  if (!(error instanceof RunwireError)) return
  const field = String(error.details.field ?? (error.code === 'CONFLICT' ? clashesOn : ''))
  return { name: field.replace(/[.[].*/, ''), text: inPlainWords(error.message.replace(`${field}: `, '')) }
}

/** Says of each edited control that someone else has also changed what it held. */
function clashesIn(edits: Edits, stored: FormData): Record<string, string> {
  const clashes = Object.entries(edits).flatMap(([name, { now, was }]) => {
    const theirs = valuesIn(stored, name)
    if (sameValues(theirs, was) || sameValues(theirs, now) || theirs.length !== 1) return []
    return [[name, `Someone else has changed this to “${theirs.join().slice(0, 500)}”. Saving replaces that.`]]
  })
  return Object.fromEntries(clashes)
}

const notices = {
  restored: 'Your unsaved changes are back.',
  clashed:
    'Someone else changed this while you were editing. Your changes are kept on top of theirs: check, and save again.',
}

/**
 * Keeps what is typed until it is saved or discarded. An error that names one of its controls is shown under it, and the
 * focus goes there; any other is shown last.
 */
export function Form<Thing = undefined>(props: FormProps<Thing>) {
  const { submit, danger, clashesOn, name = submit, editing, onSubmit, onClose, children } = props
  const unsaved = useUnsaved<{ edits: Edits; key: string }>(`${useRoute().path} ${name}`)
  const element = useRef<HTMLFormElement>(null)
  const opened = useRef(new FormData())
  const [key] = useState(() => ({ value: unsaved.get()?.key ?? newIdempotencyKey() }))
  const [shown, setShown] = useState({ thing: editing?.thing, round: 0 })
  const [faults, setFaults] = useState<Record<string, string>>({})
  const [notice, setNotice] = useState<keyof typeof notices>()
  const restoring = useRef(false)

  const showAnew = () => setShown(({ round }) => ({ thing: editing?.thing, round: round + 1 }))
  const isBehind = versionOf(editing?.thing) !== versionOf(shown.thing)
  if (isBehind && (notice === 'clashed' || !unsaved.get())) showAnew()

  const restore = useEffectEvent(async (form: HTMLFormElement) => {
    opened.current = new FormData(form)
    const edits = unsaved.get()?.edits ?? {}
    setFaults(clashesIn(edits, opened.current))
    if (Object.keys(edits).length === 0) return
    setNotice((before) => before ?? 'restored')
    restoring.current = true
    // The second pass is for controls that the first has brought out.
    for (let pass = 0; pass < 2; pass++) {
      await new Promise((resolve) => setTimeout(resolve))
      applyEdits(form, edits)
    }
    restoring.current = false
  })
  useEffect(() => void (shown && element.current && restore(element.current)), [shown])

  function keep(): void {
    if (restoring.current || !element.current) return
    const edits = editsBetween(opened.current, new FormData(element.current))
    unsaved.set(Object.keys(edits).length > 0 ? { edits, key: key.value } : undefined)
  }

  function discard(): void {
    unsaved.set(undefined)
    key.value = newIdempotencyKey()
    setNotice(undefined)
    showAnew()
  }

  const action = useAction(
    async (form: HTMLFormElement) => {
      keep()
      setFaults({})
      setNotice(undefined)
      const data = new FormData(form)
      try {
        await onSubmit(data, {
          changes: (read) => changedFields(read, data, opened.current),
          ifUpdatedAt: versionOf(shown.thing),
          idempotencyKey: key.value,
        })
        unsaved.set(undefined)
        key.value = newIdempotencyKey()
      } catch (error) {
        const fault = faultOf(error, clashesOn)
        if (fault?.name === 'ifUpdatedAt') return editing?.reload().then(() => setNotice('clashed'))
        if (fault?.name === 'idempotencyKey') {
          key.value = newIdempotencyKey()
          keep()
          throw new Error(
            'Your earlier try went through, though its answer was lost. Send this again only to make another.',
          )
        }
        const control = form.elements.namedItem(fault?.name ?? '')
        if (!fault || !(control instanceof HTMLElement) || control.matches('[type=checkbox], [type=hidden]'))
          throw error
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
        keep()
        // Again once React has drawn what the change brings out or takes away.
        setTimeout(keep)
      }}
      onSubmit={(event) => {
        event.preventDefault()
        event.stopPropagation()
        void action.run(event.currentTarget)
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
        <Button type="submit" variant={danger ? 'danger' : 'primary'} pending={action.pending}>
          {submit}
        </Button>
      </div>
    </form>
  )
}
