import { useKept } from '../chat/use-kept.js'
import { useAction } from '../data/use-action.js'
import { Button } from '../ui/button.js'

/** Approves or refuses one call. */
export function Decision({
  id,
  onDecide,
}: {
  id: string
  onDecide(approved: boolean, reason?: string): Promise<unknown>
}) {
  const [reason = '', setReason] = useKept<string>(`reason ${id}`)
  const decide = useAction(async (approved: boolean) => {
    await onDecide(approved, (!approved && reason.trim()) || undefined)
    setReason(undefined)
  })
  return (
    <form
      className="row wrap end decision"
      onSubmit={(event) => {
        event.preventDefault()
        void decide.run(false)
      }}
    >
      <input
        className="grow"
        aria-label="Reason for refusing"
        placeholder="If you refuse, say why (optional)"
        maxLength={10_000}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <Button type="submit" disabled={decide.pending}>
        Refuse
      </Button>
      <Button variant="primary" icon="check" disabled={decide.pending} onClick={() => decide.run(true)}>
        Approve
      </Button>
    </form>
  )
}
