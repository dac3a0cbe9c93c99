import { once } from 'node:events'
import { connect, createServer } from 'node:net'

/** A loopback relay to a server, which can drop its connections or lose an answer. */
export async function startNetwork(urlOfServer) {
  const links = new Set()
  let doomed
  const relay = createServer((inbound) => {
    const outbound = connect(Number(new URL(urlOfServer()).port), '127.0.0.1')
    const cut = () => links.delete(cut) && inbound.destroy() && outbound.destroy()
    links.add(cut)
    for (const side of [inbound, outbound]) side.on('error', cut).on('close', cut)
    inbound.pipe(outbound)
    outbound.on('data', (bytes) => {
      if (!doomed || !bytes.includes(doomed)) return void inbound.write(bytes)
      doomed = undefined
      cut()
    })
  })
  await once(relay.listen(0, '127.0.0.1'), 'listening')
  const drop = () => {
    for (const cut of links) cut()
  }
  return {
    url: `http://127.0.0.1:${relay.address().port}`,
    drop,
    /** The next answer that holds this text never arrives. */
    loseAnswer(text) {
      doomed = text
    },
    close() {
      relay.close()
      drop()
    },
  }
}
