export { isObject, parseObject } from '../../runtime/node/text.ts';

export type JsonObject = Record<string, unknown>;
