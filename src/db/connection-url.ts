/** `pg` would verify the server under `sslmode=require`. PostgreSQL's own clients do so only with `sslrootcert`. */
export const withPostgresSslModes = (url: string) =>
  /[?&]sslmode=(require|prefer)(&|$)/.test(url) && !url.includes('uselibpqcompat=') ? `${url}&uselibpqcompat=true` : url
