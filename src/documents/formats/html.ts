import { Defuddle } from 'defuddle/node'
import { parseHTML } from 'linkedom'
import { markdownOf } from './markup.js'

/** Shows what a reader would open with a click, and keeps the notes that stand within the content. */
function opened(html: string) {
  const { document } = parseHTML(html)
  const controls = [...document.querySelectorAll('[aria-controls]')]
  const controlled = new Set(controls.flatMap((control) => control.getAttribute('aria-controls')?.split(' ')))
  const folded =
    '[role=tabpanel], [hidden=until-found], [aria-expanded] + *, :is(h2, h3, h4, dt):has([aria-expanded]) + *'
  const panels = [...document.querySelectorAll('[id]')].filter(({ id }) => controlled.has(id))
  for (const panel of [...panels, ...document.querySelectorAll(folded)])
    for (const name of ['hidden', 'aria-hidden', 'style', 'class'])
      if (!panel.closest('nav')) panel.removeAttribute(name)
  for (const question of document.querySelectorAll(':is(h2, h3, h4, dt) > button'))
    question.replaceWith(...question.childNodes)
  for (const note of document.querySelectorAll(':is(main, article) aside:not(:has(nav))'))
    note.replaceWith(...note.childNodes)
  return document.toString()
}

/** The page's own content, without its menus. Nothing is fetched. */
export async function readHtml(html: string): Promise<string> {
  // The parser makes no body for a fragment.
  const page = /<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`
  // The patterns are for news sites' bylines and teasers, and take such things as an "Updated" line of a policy.
  const { title, content } = await Defuddle(opened(page), undefined, { useAsync: false, removeContentPatterns: false })
  const text = markdownOf(content)
  return title && text && !text.startsWith('# ') ? `# ${title}\n\n${text}` : text
}
