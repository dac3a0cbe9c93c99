import { useState } from 'react'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { Field, optionsOf } from '../ui/field.js'
import { ToolOptionsDocument, type ToolPolicyInput } from './agents.generated.js'
import { grants } from './tool-patterns.js'
import { linesOf, rules } from './tool-policies.js'

/** The text is what is saved, and the lists only add to it. */
export function PolicyFields({ patterns, initial }: { patterns: string[]; initial?: ToolPolicyInput[] | null }) {
  const [text, setText] = useState(linesOf(initial).join('\n'))
  const [tool, setTool] = useState('')
  const known =
    useQuery(ToolOptionsDocument, { workspaceId: useConsole().workspace.id }, ['HTTP_TOOL']).data?.tools ?? []
  const granted = known.filter(({ name }) => patterns.some((pattern) => grants(pattern, name)))
  const add = (rule: string) => {
    setText(`${tool} ${rule}\n${text}`.trim())
    setTool('')
  }
  return (
    <>
      <Field
        label="Exceptions"
        hint="One a line, as in “refund_order staff”: a tool or a pattern, then allow, ask, staff or deny. The first match holds."
      >
        <textarea
          name="toolPolicies"
          className="mono"
          rows={2}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
      <div className="field-grid">
        <Field label="Add one for">
          <select value={tool} onChange={({ target }) => setTool(target.value)}>
            <option value="">Choose a tool…</option>
            {optionsOf(granted.map(({ name }) => ({ id: name, name })))}
          </select>
        </Field>
        <Field label="A call of it">
          <select value="" disabled={!tool} onChange={({ target }) => add(target.value)}>
            <option value="">Choose…</option>
            {optionsOf(Object.entries(rules).map(([id, { inWords }]) => ({ id, name: inWords })))}
          </select>
        </Field>
      </div>
    </>
  )
}
