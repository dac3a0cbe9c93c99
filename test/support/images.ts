import { crc32, deflateSync } from 'node:zlib'
import { imagesIn } from './stand-in/image-rules.ts'

function uint32(value) {
  const bytes = Buffer.alloc(4)
  bytes.writeUInt32BE(value)
  return bytes
}

function chunk(name, data) {
  const body = Buffer.concat([Buffer.from(name), data])
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))])
}

/** A black PNG. With `bytes`, a chunk that decoders skip pads the file to that size. */
export function png(width, height, bytes = 0) {
  const start = Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.concat([uint32(width), uint32(height), Buffer.from([1, 0, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.alloc((Math.ceil(width / 8) + 1) * height))),
  ])
  const end = chunk('IEND', Buffer.alloc(0))
  const padding = bytes ? [chunk('paDd', Buffer.alloc(bytes - start.length - end.length - 12))] : []
  return Buffer.concat([start, ...padding, end])
}

/** The headers alone of files of 3x2 pixels. */
export const headers = {
  jpeg: Buffer.from('ffd8ffe000104a46494600010100000100010000ffc0000b080002000301011100ffd9', 'hex'),
  gif: Buffer.from('GIF89a\x03\0\x02\0\0\0\0;', 'latin1'),
  webp: Buffer.from('RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x02\0\0\x01\0\0', 'latin1'),
}

/** Tests tell PNGs apart by their widths. */
export const widthsIn = ({ messages }) =>
  imagesIn(messages).map(({ base64 }) => Buffer.from(base64.slice(0, 32), 'base64').readUInt32BE(16))

/** For `createServer`. It returns a PNG for each `[width, height, bytes]` in `pngs`, then the `files`, from base64. */
export const camera = {
  name: 'camera',
  description: 'Takes pictures.',
  inputSchema: { type: 'object' },
  readOnly: true,
  run({ pngs = [], files = [] }, { attachImage }) {
    for (const [width, height = 1, bytes] of pngs) attachImage(png(width, height, bytes))
    for (const file of files) attachImage(Buffer.from(file, 'base64'))
    return 'Taken.'
  },
}

/** A reply that calls the camera. A number stands for a PNG of that width. */
export const shoot =
  (...pngs) =>
  (reply) =>
    reply.call('camera', { pngs: pngs.map((size) => [size].flat()) })
