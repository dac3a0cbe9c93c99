import axe from 'axe-core'

const runs = {
  light: { resultTypes: ['violations'] },
  // A theme changes colours alone.
  dark: { resultTypes: ['violations'], runOnly: ['color-contrast', 'link-in-text-block'] },
}

/** The serious and critical violations in the open dialog, or else in the page, in both themes. */
export async function violationsIn(page) {
  await page.waitForFunction(() => !document.querySelector('.loading'))
  // The page's policy does not apply to what the browser's driver evaluates.
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source)
  const found = []
  for (const [colorScheme, options] of Object.entries(runs)) {
    await page.emulateMedia({ colorScheme })
    const violations = await page.evaluate(async (options) => {
      const within = document.querySelector('dialog[open]') ?? document
      return (await globalThis.axe.run(within, { ...options, preload: false })).violations
    }, options)
    for (const { id, impact, nodes } of violations)
      if (impact === 'serious' || impact === 'critical')
        found.push(...nodes.map(({ html, failureSummary }) => `${colorScheme}, ${id}: ${html} ${failureSummary}`))
  }
  return found
}
