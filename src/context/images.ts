import { formatOf, type ImageLimits, type ImageRef, type RefusedImages } from '../models/images.js'
import { imagesOf } from '../sessions/messages/parts.js'
import type { Message } from '../sessions/messages/tables.js'
import { estimateImageTokens } from './tokens.js'

/** Of each limit: what stays when old images give way. Every such step costs the cached prefix. */
const keptShare = 0.5

export interface ImageOptions {
  model: string
  /** Undefined for a model that takes no images. */
  limits: ImageLimits | undefined
  /** What the call in hand leaves out, after a refusal. */
  refused: RefusedImages | undefined
}

interface Room {
  /** For the images of a user's message, or of one response's results together. */
  tokens: number
  /** Messages up to this sequence lose their images. */
  shortenedThrough: number
}

/** Why an image is not shown, by the very reference that its message holds: two messages may refer to one image. */
export type HiddenImages = Map<ImageRef, string>

const imagesIn = ({ body }: Message) => ('parts' in body ? imagesOf(body.parts) : [])

const sideOf = ({ width, height }: ImageRef) => Math.max(width, height)
const base64Bytes = ({ bytes }: ImageRef) => Math.ceil(bytes / 3) * 4

const isAnswerOf = (message: Message, model: string): message is Message<'ASSISTANT'> =>
  message.kind === 'ASSISTANT' && message.body.model === model

/** The images that stand after this model's last answer. */
export const newImages = (history: readonly Message[], model: string) =>
  history.slice(history.findLastIndex((message) => isAnswerOf(message, model)) + 1).flatMap(imagesIn)

function refusedImages(history: readonly Message[], { model, refused }: ImageOptions): Set<ImageRef> {
  const refusedSoFar = new Set<ImageRef>()
  const answered: ImageRef[] = []
  const unanswered: ImageRef[] = []
  const answer = (scope: RefusedImages | undefined) => {
    if (scope === 'all') for (const image of answered.splice(0)) refusedSoFar.add(image)
    for (const image of unanswered.splice(0)) scope ? refusedSoFar.add(image) : answered.push(image)
  }
  for (const message of history) {
    unanswered.push(...imagesIn(message))
    if (isAnswerOf(message, model)) answer(message.body.refusedImages)
  }
  answer(refused)
  return refusedSoFar
}

function whyUnfit(image: ImageRef, { types, pixels, imageBytes }: ImageLimits): string | undefined {
  if (!types.includes(image.mediaType)) return `this model takes no ${formatOf(image)}`
  if (sideOf(image) > pixels) return `this model takes at most ${pixels} pixels a side`
  return base64Bytes(image) > imageBytes ? `this model takes at most ${imageBytes} bytes in base64` : undefined
}

function fit(images: ImageRef[], { count, many, requestBytes }: ImageLimits, share: number): boolean {
  const most = many && images.some((image) => sideOf(image) > many.pixels) ? many.above : count
  const bytes = images.reduce((sum, image) => sum + base64Bytes(image), 0)
  return images.length <= most * share && bytes <= requestBytes * share
}

/** The messages that hold images: a user's alone, and results grouped by the response that they follow. */
function batchesOf(history: readonly Message[]): Message[][] {
  const batches: Message[][] = [[]]
  for (const message of history) {
    if ((message.kind === 'ASSISTANT' || message.kind === 'USER') && batches.at(-1)?.length) batches.push([])
    if (imagesIn(message).length > 0) batches.at(-1)?.push(message)
  }
  return batches
}

/** Replays the history from its start, so that each call hides what the one before it hid, and seldom more. */
export function hiddenImages(history: readonly Message[], options: ImageOptions, room: Room): HiddenImages {
  const { limits } = options
  if (!limits) return new Map(history.flatMap(imagesIn).map((image) => [image, 'this model takes no images']))
  const refused = refusedImages(history, options)
  const hidden: HiddenImages = new Map()
  const shown: ImageRef[] = []

  const whyHidden = (image: ImageRef, { sequence }: Message, tokens: number) => {
    if (sequence <= room.shortenedThrough) return 'old results are shortened'
    if (refused.has(image)) return 'the provider refused a request that held it'
    const tooLarge = estimateImageTokens(image) > tokens
    return whyUnfit(image, limits) ?? (tooLarge ? 'the context has no room for it' : undefined)
  }
  const giveWay = () => {
    for (const image of shown.splice(0, 1)) hidden.set(image, 'it has made room for newer images')
  }

  for (const batch of batchesOf(history)) {
    const earlier = shown.length
    let { tokens } = room
    for (const message of batch) {
      for (const image of imagesIn(message)) {
        const why = whyHidden(image, message, tokens)
        if (why) {
          hidden.set(image, why)
          continue
        }
        shown.push(image)
        tokens -= estimateImageTokens(image)
      }
    }
    if (fit(shown, limits, 1)) continue
    const added = shown.length - earlier
    while (!fit(shown, limits, shown.length > added ? keptShare : 1)) giveWay()
  }
  return hidden
}
