import { namedFiles, scriptCode } from '../analysis/handler-scripts.ts';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';

/** A handler that runs, with the text of the scripts that it names. */
export interface ExistingHook {
  configured: ConfiguredHandler;
  /** Its command, address or prompt, on one line. */
  label: string;
  /** The label and the scripts, without comment lines. */
  text: string;
}

const SCRIPT_NAME = /\.([cm]?[jt]s|py|sh|bash|rb)$/;

function labelOf({ handler }: ConfiguredHandler): string {
  if (handler.type === 'command') return [handler.command, ...(handler.args ?? [])].join(' ');
  if (handler.type === 'http') return `POST to ${URL.canParse(handler.url) ? new URL(handler.url).host : 'an address'}`;
  return handler.type === 'mcp_tool' ? `${handler.server} ${handler.tool}` : `${handler.type}: ${handler.prompt}`;
}

export function existingHooks({ handlers, site }: Configuration): ExistingHook[] {
  return handlers
    .filter(({ state }) => state.is === 'active')
    .map((configured) => {
      const label = labelOf(configured).replace(/\s+/g, ' ');
      const scripts = namedFiles(configured, site).filter((file) => SCRIPT_NAME.test(file));
      return { configured, label, text: [label, ...scripts.map(scriptCode)].join('\n') };
    });
}
