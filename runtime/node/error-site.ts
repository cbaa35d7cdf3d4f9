// Where in the hook's own files an error was thrown.
import type { Hook } from './hook.ts';

type Frame = { name: string; file: string; line: string };

/** Innermost first. */
function framesOf({ stack, message }: Error): Frame[] {
  // The message may quote another program's stack.
  const frames = String(stack)
    .replace(message, '')
    .matchAll(/^ +at (?:async )?(?:(.*?) \()?(.+?):(\d+):\d+\)?$/gm);
  return [...frames].map(([, name = '', file = '', line = '']) => ({
    name,
    file: (file.startsWith('file://') ? decodeURIComponent(file.slice('file://'.length)) : file).replaceAll('\\', '/'),
    line,
  }));
}

const folderOf = (file: string): string => file.slice(0, file.lastIndexOf('/') + 1);
const NOT_OWN = /^(?!\/|\w:\/)|\/node_modules\/|\/(hookwright\.module\.mjs|module-engine\.js|collector\.cjs)$/;

/** Such as `.claude/hooks/guard.cjs:12`. Undefined if only the runtime, Node and packages took part. */
export function errorSite(error: unknown, hook: Hook): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const frames = framesOf(error);
  // Inside Claude Code, a file has a number in place of its name. The hook's is the one with a function for an event.
  const body = frames.find(({ name, file }) => file.startsWith('[source:') && Object.hasOwn(hook.on, name));
  if (body) return `${hook.name}.mjs:${frames.find(({ file }) => file === body.file)?.line}`;
  const runtime = folderOf(framesOf(new Error())[0]?.file ?? '');
  const own = frames.find(({ file }) => folderOf(file) !== runtime && !NOT_OWN.test(file));
  return own && `${/\.claude\/(?!.*\.claude\/).*|[^/]*$/.exec(own.file)?.[0]}:${own.line}`;
}
