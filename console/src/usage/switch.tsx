import { Button } from '../ui/button.js'
import { inWords } from '../ui/format.js'

interface Props<Value> {
  label: string
  values: readonly Value[]
  value: Value
  onChange(value: NoInfer<Value>): void
}

export const Switch = <Value extends string>({ label, values, value, onChange }: Props<Value>) => (
  <fieldset className="segmented" aria-label={label}>
    {values.map((one) => (
      <Button key={one} variant="ghost" aria-pressed={one === value} onClick={() => onChange(one)}>
        {inWords(one)}
      </Button>
    ))}
  </fieldset>
)
