export const digest = (...parts: unknown[]): string =>
  require('node:crypto').createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
