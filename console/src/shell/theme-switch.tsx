import { useLayoutEffect } from 'react'
import { rememberedChoice } from '../data/store.js'
import { Button } from '../ui/button.js'

const chosen = rememberedChoice('theme')
const useTheme = () => chosen.useValue() ?? 'system'

export function useAppliedTheme(): void {
  const theme = useTheme()
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme
  }, [theme])
}

export function ThemeSwitch() {
  const theme = useTheme()
  return (
    <fieldset className="segmented" aria-label="Theme">
      {(['system', 'light', 'dark'] as const).map((name) => (
        <Button
          key={name}
          icon={name}
          label={`Use the ${name} theme`}
          aria-pressed={name === theme}
          onClick={() => chosen.set(name)}
        />
      ))}
    </fieldset>
  )
}
