// Written by `npm run build`. Do not edit.
export { filePath } from '../file-matcher.ts';
export { lacks } from '../text-conditions.ts';
export { matches } from '../text-conditions.ts';
export { secret } from '../text-conditions.ts';
export { toolWords } from '../text-conditions.ts';
