import { Defuddle } from 'defuddle/node'
import { markdownOf } from './markup.js'

/** The page's own content, without its menus. Nothing is fetched. */
export async function readHtml(html: string): Promise<string> {
  // The parser makes no body for a fragment.
  const page = /<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`
  // The patterns are for news sites' bylines and teasers, and take such things as an "Updated" line of a policy.
  const { title, content } = await Defuddle(page, undefined, { useAsync: false, removeContentPatterns: false })
  const text = markdownOf(content)
  return title && text && !text.startsWith('# ') ? `# ${title}\n\n${text}` : text
}
