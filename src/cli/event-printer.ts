import { styleText } from 'node:util'
import type { SessionEvent } from '../client/client.js'
import { firstChars } from '../lib/text.js'

/** Text from a model or a tool must not drive the terminal. */
export const inert = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '')

const oneLine = (text: string) => firstChars(text.replace(/\s+/g, ' '), 200)

const stopNotes: Record<string, string> = {
  MAX_TOKENS: 'The answer was cut off at maxTokens.',
  MAX_ITERATIONS: 'The task reached maxIterations.',
  REFUSAL: 'The model refused.',
  CANCELLED: 'Cancelled.',
}

/** Writes the answer to standard output, and all else to standard error, so that the answer can be piped. */
export class EventPrinter {
  private openLine: NodeJS.WriteStream | undefined

  print(event: SessionEvent): void {
    switch (event.__typename) {
      case 'TextDelta':
        this.write(process.stdout, event.text)
        break
      case 'ThinkingDelta':
        this.write(process.stderr, event.text)
        break
      case 'DraftDiscarded':
        this.note(`${event.reason} Starting the answer again.`)
        break
      case 'ToolCallStarted':
        this.note(`→ ${event.toolUse.toolName} ${oneLine(JSON.stringify(event.toolUse.input))}`)
        break
      case 'ToolCallFinished':
        this.note(`${event.isError ? '✗' : '←'} ${event.toolUse.toolName} ${oneLine(event.preview)}`)
        break
      case 'TaskFinished': {
        const { error, stopReason } = event.task
        this.note(error ? `${error.code}: ${error.message}` : stopNotes[stopReason ?? ''])
      }
    }
  }

  note(text?: string): void {
    this.endLine()
    if (text) this.write(process.stderr, `${text}\n`)
  }

  private write(stream: NodeJS.WriteStream, text: string): void {
    if (this.openLine !== stream) this.endLine()
    const shown = stream.isTTY || stream === process.stderr ? inert(text) : text
    stream.write(stream === process.stderr && stream.isTTY && stream.hasColors() ? styleText('dim', shown) : shown)
    this.openLine = text.endsWith('\n') ? undefined : stream
  }

  private endLine(): void {
    this.openLine?.write('\n')
    this.openLine = undefined
  }
}
