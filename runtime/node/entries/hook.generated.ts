// Written by `npm run build`. Do not edit.
export { filePath } from '../paths.ts';
export { lacks, matches, secret } from '../text-conditions.ts';
