import { useState } from 'react'
import { Confirm, Losses } from '../ui/confirm.js'
import type { LeftOut } from '../upload/read-files.js'

interface Props {
  /** The names of the stored skills that would be replaced. */
  taken: string[]
  /** The folders whose skill has the name of an earlier one. */
  twins: LeftOut[]
  answer(given?: { replace: boolean }): void
}

export function ConfirmImport({ taken, twins, answer }: Props) {
  const [keeps, setKeeps] = useState(false)
  const replace = taken.length > 0 && !keeps
  return (
    <Confirm
      title="Import these skills?"
      submit={replace ? 'Replace and import' : 'Import'}
      danger={replace}
      onConfirm={async () => answer({ replace })}
      onClose={() => answer()}
    >
      <Losses lead="These are here already. Replacing them undoes any edits made since:" names={taken} />
      {taken.length > 0 && (
        <label className="row">
          <input type="checkbox" checked={keeps} onChange={({ target }) => setKeeps(target.checked)} />
          Keep them, and import only what is new
        </label>
      )}
      <Losses lead="These folders are left out:" names={twins.map(({ path, why }) => `${path} ${why}`)} />
    </Confirm>
  )
}
