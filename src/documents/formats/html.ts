import { parseHTML } from 'linkedom'
import { markdownOf } from './markup.js'

// Article extractors guess, and drop price cards, answers and whole sections of a help page. This drops only what the
// markup says is not content.

type Page = ReturnType<typeof parseHTML>['document']

const named = (names: string) =>
  names
    .split(' ')
    .map((name) => `#${name}, .${name}`)
    .join()
const menus = `nav, dialog, select, [role=navigation], [role=search], [role=dialog], [role=banner], [role=contentinfo],
  ${named('navbar breadcrumb breadcrumbs toc sr-only cookie-banner cookie-notice cookie-consent')}`
const frame = `a[href^="#"][class*=skip i], header, footer, aside, [role=complementary], [id*=cookie i], [class*=cookie i],
  ${named('nav navigation menu sidebar header footer page-header')}`
const hidden = '[hidden], [aria-hidden=true], .hidden, [style*="display:none"], [style*="display: none"]'
const folded = '[role=tabpanel], [hidden=until-found], :is(h2, h3, h4, dt, button) + :is(div, p, dd, section)'

/** What a reader opens with a click: the answers of an accordion, and tabs. */
function foldedIn(page: Page): Set<unknown> {
  const controls = [...page.querySelectorAll('[aria-controls]')]
  const ids = new Set(controls.flatMap((control) => control.getAttribute('aria-controls')?.split(' ')))
  return new Set([
    ...page.querySelectorAll(folded),
    ...[...page.querySelectorAll('[id]')].filter(({ id }) => ids.has(id)),
  ])
}

/** The page's own content, without its menus. Nothing is fetched. */
export function readHtml(html: string): string {
  // The parser makes no body for a fragment.
  const { document: page } = parseHTML(/<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`)
  const [title, kept] = [page.querySelector('title')?.textContent?.trim(), foldedIn(page)]
  const main = page.querySelector('main:not([hidden]), [role=main]')
  const root = main ?? page.querySelector('body') ?? page.documentElement
  for (const part of root.querySelectorAll(menus)) part.remove()
  for (const part of root.querySelectorAll(hidden)) if (!kept.has(part)) part.remove()
  for (const part of main ? [] : root.querySelectorAll(frame))
    if (!part.closest('article, section') && !part.querySelector('h1, article')) part.remove()
  for (const icon of root.querySelectorAll(':is(td, th) svg[aria-label]'))
    icon.replaceWith(icon.getAttribute('aria-label') ?? '')
  const text = markdownOf(root.innerHTML)
  return title && text && !/^# /m.test(text) ? `# ${title}\n\n${text}` : text
}
