import { Duplex } from 'node:stream'
import type { PGlite } from '@electric-sql/pglite'
import pg from 'pg'

/** The answer to a startup packet, the one message with no letter in front: AuthenticationOk and ReadyForQuery. */
const welcome = Buffer.from('R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I')

/**
 * A client that speaks Postgres's protocol to PGlite, so that both databases get the same batches, prepared statements
 * and types. PGlite's own `query` parses and plans every statement anew.
 */
export async function connectTo(pglite: PGlite): Promise<pg.Client> {
  const socket: Duplex = new Duplex({
    read() {},
    writev(chunks, done) {
      const messages = Buffer.concat(chunks.map(({ chunk }) => chunk))
      if (messages[0] === 0) {
        socket.push(welcome)
        return done()
      }
      // The bytes are a view of PGlite's memory, and nothing may call it again while it is answering.
      const answer: Buffer[] = []
      const onRawData = (bytes: Uint8Array) => void answer.push(Buffer.from(bytes))
      // PGlite blocks the event loop, so sockets get a turn before each batch.
      setImmediate(() =>
        pglite.execProtocolRawStream(messages, { onRawData, syncToFs: false }).then(() => {
          for (const bytes of answer) socket.push(bytes)
          done()
        }, done),
      )
    },
  })
  Object.assign(socket, { setNoDelay() {}, connect: () => process.nextTick(() => socket.emit('connect')) })
  // Otherwise `pg` would ask the environment about TLS.
  const client = new pg.Client({ stream: () => socket, ssl: false, sslnegotiation: 'postgres' })
  await client.connect()
  return client
}
