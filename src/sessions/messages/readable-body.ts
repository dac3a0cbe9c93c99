import { sql } from 'kysely'

/**
 * Reads `messages`. Signed thinking is stored as it came, and may hold NUL or half a surrogate pair, with which Postgres
 * reads no field of the body. This drops those two.
 */
export const readableBody = sql`case when strpos(body::text, '\\u') = 0 then body
  else regexp_replace(body::text, ${sql.lit(String.raw`(?<!\\)((\\\\)*)\\u(0000|d[89a-f]..)`)}, ${sql.lit(String.raw`\1`)}, 'g')::json end`
