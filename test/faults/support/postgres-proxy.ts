import { once } from 'node:events'
import { connect, createServer } from 'node:net'

/** PostgreSQL's ReadyForQuery outside a transaction: all that came before it has committed. */
const idle = Buffer.from('Z\0\0\0\x05I')

/** One connection between a node and the database. */
class Link {
  #held: Buffer[] | undefined
  #onCommit: (() => void) | undefined

  constructor(
    readonly node,
    readonly database,
    inspect,
  ) {
    node.on('data', (chunk) => {
      inspect(chunk, this)
      if (this.#held) this.#held.push(chunk)
      else database.write(chunk)
    })
    database.on('data', (chunk) => {
      if (this.#onCommit && chunk.includes(idle)) {
        this.cut()
        this.#onCommit()
      } else node.write(chunk)
    })
    node.on('error', () => {}).on('close', () => this.#held || database.end())
    database.on('error', () => {}).on('close', () => node.end())
  }

  /** From now on nothing passes, not even a hang-up, and neither side is told. */
  silence() {
    this.#held ??= []
    this.database.pause()
  }

  /** Delivers what was held, however late, and settles once the database has answered it. */
  async resume() {
    const answered = once(this.database, 'data')
    this.database.resume().write(Buffer.concat(this.#held))
    this.#held = undefined
    await answered
  }

  /** Lets the next commit through, and hangs up in place of its answer. */
  loseCommitAnswer() {
    return new Promise<void>((resolve) => {
      this.#onCommit = resolve
    })
  }

  cut() {
    this.node.destroy()
    this.database.destroy()
  }
}

/** A loopback proxy in front of PostgreSQL. `url` is `databaseUrl` by way of it. */
export async function startProxy(databaseUrl) {
  const target = new URL(databaseUrl)
  const links = []
  const traps = new Set()
  let admit = (_link) => {}

  function inspect(chunk, link) {
    for (const trap of traps) if (chunk.includes(trap.text) && traps.delete(trap)) trap.spring(link)
  }
  const onceSent = (text, act) =>
    new Promise((resolve) =>
      traps.add({ text, spring: (link) => resolve(Promise.resolve(act(link)).then(() => link)) }),
    )
  const applyToAll = (act) => {
    admit = act
    for (const link of links) act(link)
  }

  const server = createServer({ noDelay: true }, (node) => {
    const database = connect({ host: target.hostname, port: Number(target.port || 5432), noDelay: true })
    const link = new Link(node, database, inspect)
    links.push(link)
    admit(link)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: Object.assign(new URL(target), { host: `127.0.0.1:${server.address().port}` }).href,
    /** Silences the connection that next sends this text, before the database gets it, and gives its link. */
    silenceAt: (text) => onceSent(text, (link) => link.silence()),
    /** Settles once the statement or transaction that next sends this text has committed, unknown to its node. */
    loseAnswerTo: (text) => onceSent(text, (link) => link.loseCommitAnswer()),
    /** These two hold for new connections too, until `mend`. */
    silenceAll: () => applyToAll((link) => link.silence()),
    cutAll: () => applyToAll((link) => link.cut()),
    /** New connections go to this port, as when a name comes to point at another server. */
    moveTo(port) {
      target.port = port
    },
    mend() {
      admit = () => {}
    },
    close() {
      for (const link of links) link.cut()
      server.close()
    },
  }
}
