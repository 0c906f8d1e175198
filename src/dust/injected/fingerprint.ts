import { createHash } from 'node:crypto';

const FINGERPRINT_LENGTH = 12;

/** Short enough to read, and too long for somebody to craft code that passes for the site's own. */
export function fingerprint(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, FINGERPRINT_LENGTH);
}
