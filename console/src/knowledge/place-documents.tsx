import { useState } from 'react'
import { Confirm, Losses } from '../ui/confirm.js'
import { inFull } from '../ui/format.js'

/** Where an upload could go: what its keys would start with, and the stored keys that it would then replace. */
export interface Place {
  prefix: string
  replaces: string[]
}

const mostOffered = 5

/**
 * First the keys as they are. Then, for a folder, under its name; and for loose files, each folder that already has a
 * document of such a name.
 */
export function placesFor(keys: string[], folder: string | undefined, stored: string[]): Place[] {
  const [given, taken] = [new Set(keys), new Set(stored)]
  const folderOf = (key: string) => key.slice(0, key.lastIndexOf('/') + 1)
  const others = folder ? [folder] : stored.filter((key) => given.has(key.slice(folderOf(key).length))).map(folderOf)
  return [...new Set(['', ...others])].slice(0, mostOffered + 1).map((prefix) => ({
    prefix,
    replaces: [...given].map((key) => prefix + key).filter((key) => taken.has(key)),
  }))
}

const documents = (count: number) => `${inFull(count)} ${count === 1 ? 'document' : 'documents'}`

export function PlaceDocuments({ places, answer }: { places: Place[]; answer(prefix?: string): void }) {
  const [chosen, setChosen] = useState('')
  const lost = places.find(({ prefix }) => prefix === chosen)?.replaces ?? []
  return (
    <Confirm
      title={places.length > 1 ? 'Where should this go?' : `Replace ${documents(lost.length)}?`}
      submit={lost.length > 0 ? `Replace ${documents(lost.length)}` : 'Upload'}
      danger={lost.length > 0}
      onConfirm={async () => answer(chosen)}
      onClose={() => answer()}
    >
      {places.length > 1 && (
        <fieldset className="field" aria-label="Place">
          {places.map(({ prefix, replaces }) => (
            <label key={prefix} className="row">
              <input
                type="radio"
                name="prefix"
                value={prefix}
                checked={prefix === chosen}
                onChange={() => setChosen(prefix)}
              />
              <span className="grow">
                {prefix ? (
                  <>
                    Under <code>{prefix}</code>
                  </>
                ) : (
                  'At the top level'
                )}
                , replacing {replaces.length > 0 ? documents(replaces.length) : 'nothing'}
              </span>
            </label>
          ))}
        </fieldset>
      )}
      <Losses lead="The present text of these will be lost:" names={lost} />
    </Confirm>
  )
}
