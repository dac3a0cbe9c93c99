import { z } from 'zod'
import type { Executor } from '../db/executor.js'
import { filledText } from '../lib/input.js'
import { describeBlock, frameNumberOf, imageBlock, labelOf, transcriptBlock } from '../recordings/labels.js'
import { countTracks, findFrames, withdrawnFrames } from '../recordings/reads.js'
import { framesAround, searchSegments } from '../recordings/search.js'
import type { Frame } from '../recordings/tables.js'
import { builtIn, ToolFault } from './tool.js'

const [mostViewed, mostListed, hitCount] = [20, 100, 10]

const describeFrames = (frames: Frame[]) => frames.map((frame) => describeBlock(imageBlock(frame)))

async function findShownFrames(db: Executor, sessionId: string, numbers: number[], ids?: string[]): Promise<Frame[]> {
  const [frames, withdrawn] = await Promise.all([
    findFrames(db, sessionId, numbers, ids),
    withdrawnFrames(db, sessionId),
  ])
  return frames.filter(({ number }) => !withdrawn.includes(number))
}

/** Of a long recording, frames at even steps. */
async function listFrames(db: Executor, sessionId: string): Promise<string> {
  const { F: count } = await countTracks(db, sessionId)
  const step = Math.ceil(count / mostListed) || 1
  const numbers = Array.from({ length: Math.ceil(count / step) }, (_, index) => index * step + 1)
  const frames = await findShownFrames(db, sessionId, [...numbers, count])
  if (frames.length === 0) return 'The recording has no frames.'
  const lead = `The frames are F0001 to ${labelOf('F', count)}.${step > 1 ? ` One in ${step} is listed.` : ''}`
  return [lead, ...describeFrames(frames)].join('\n')
}

export const viewFrames = builtIn({
  name: 'view_frames',
  description: "Shows frames of this conversation's recording. With no ids, it lists the frames and their times.",
  readOnly: true,
  appliesTo: ({ hasRecording }) => hasRecording,
  input: z.object({ ids: z.array(z.string().max(100)).max(mostViewed).optional().describe('Labels, such as F0001.') }),
  async run({ ids = [] }, { core: { db }, assignment: { task } }) {
    if (ids.length === 0) return listFrames(db, task.sessionId)
    const frames = await findShownFrames(db, task.sessionId, ids.map(frameNumberOf), ids)
    const missing = ids.filter(
      (name) => !frames.some(({ id, number }) => id === name || number === frameNumberOf(name)),
    )
    const notes = missing.map((name) => `There is no frame ${name}.`)
    if (frames.length === 0) throw new ToolFault([...notes, await listFrames(db, task.sessionId)].join('\n'))
    const lines = describeFrames(frames).map((line, index) => `image ${index + 1}: ${line}`)
    return { text: [...lines, ...notes].join('\n'), storedImages: frames.map(({ image }) => image) }
  },
})

export const searchTranscript = builtIn({
  name: 'search_transcript',
  description:
    "Searches what is said in this conversation's recording. Gives the best segments and the frames near each.",
  readOnly: true,
  appliesTo: ({ hasRecording }) => hasRecording,
  input: z.object({ query: filledText.describe('Words that may have been said.') }),
  async run({ query }, { core: { db }, assignment: { task } }) {
    const hits: string[] = []
    for (const segment of await searchSegments(db, task.sessionId, query, hitCount)) {
      const near = describeFrames(await framesAround(db, task.sessionId, (segment.start + segment.end) / 2))
      hits.push(describeBlock(transcriptBlock(segment)) + (near.length > 0 ? `\nNearest: ${near.join(' ')}` : ''))
    }
    if (hits.length > 0) return hits.join('\n\n')
    return (await countTracks(db, task.sessionId)).T > 0 ? 'No segment matches.' : 'The recording has no transcript.'
  },
})
