import { withoutSecrets } from '../../base/secrets.js';
import type { Database } from './database.js';

const NEXT_ROWS = 'SELECT id, address, url, key, landed, referrer FROM pages WHERE id > ? ORDER BY id LIMIT 5000';
const LEFT_TO_FETCH = `SELECT 1 FROM pages WHERE status IN ('waiting', 'active', 'held', 'failed') LIMIT 1`;

type Row = { id: number } & Record<string, string | number | null>;

/** Sites put the id of a session into links. It must stay while a page is left to fetch, and no longer. */
export function removeSessionIds(database: Database): void {
  if (database.one(LEFT_TO_FETCH)) return;
  const after = (id = 0): Row[] => database.all<Row>(NEXT_ROWS, id);
  for (let rows = after(); rows.length; rows = after(rows.at(-1)?.id)) {
    const whole = rows.map((row) => Object.values(row).join(' ')).join(' ');
    if (withoutSecrets(whole) !== whole) for (const row of rows) rewrite(database, row);
  }
}

function rewrite(database: Database, { id, ...columns }: Row): void {
  // A later run finds its place by the starting addresses, whose secrets are stored as marks.
  for (const [name, value] of Object.entries(columns.referrer === null ? { landed: columns.landed } : columns)) {
    const text = withoutSecrets(String(value));
    // Two addresses may have differed only in their sessions, and each must stay unique.
    if (text !== String(value))
      database.run(`UPDATE pages SET ${name} = ? WHERE id = ?`, name === 'address' ? `${text}#${id}` : text, id);
  }
}
