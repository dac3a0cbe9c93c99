import './markdown.css'
import { isValidElement, PureComponent, type ReactNode } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { scrollable } from '../ui/scrollable.js'
import { CodeBlock } from './code-block.js'

const plugins = [remarkGfm]

/** Relative addresses are dropped too: they would lead into the console or the API. */
const safeUrl = (url: string) => (/^(https?:\/\/|mailto:)/i.test(url) ? url : undefined)

const Link = ({ href, children }: { href?: string; children?: ReactNode }) =>
  href ? (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ) : (
    children
  )

const components: Components = {
  a: Link,
  // Loading an image would send its address, and whatever a model was led to put there, to another server.
  img: ({ src, alt }) => <Link href={src}>{alt ? `Image: ${alt}` : 'Image'}</Link>,
  input: ({ checked }) => <input type="checkbox" aria-label="Done" checked={checked} disabled />,
  table: ({ children }) => <table {...scrollable}>{children}</table>,
  pre({ children }) {
    const code = isValidElement<{ className?: string; children?: string }>(children) ? children.props : {}
    return (
      <CodeBlock
        label={code.className?.replace('language-', '') ?? 'code'}
        text={code.children?.replace(/\n$/, '') ?? ''}
      />
    )
  },
}

/** Raw HTML stays text. So does the whole, if it is nested too deeply to parse. */
export class Markdown extends PureComponent<{ text: string }> {
  override state = { failed: false }

  static getDerivedStateFromError = () => ({ failed: true })

  override render() {
    const { text } = this.props
    return (
      <div className="markdown">
        {this.state.failed ? (
          <p>{text}</p>
        ) : (
          <ReactMarkdown remarkPlugins={plugins} components={components} urlTransform={safeUrl}>
            {text}
          </ReactMarkdown>
        )}
      </div>
    )
  }
}
