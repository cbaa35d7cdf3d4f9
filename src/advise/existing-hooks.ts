import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import { MEGABYTE, readText } from '../support/read-text.ts';

/** A handler that runs, with the text of the scripts that it names. */
export interface ExistingHook {
  configured: ConfiguredHandler;
  /** Its command, address or prompt, on one line. */
  label: string;
  /** The label and the scripts, without comment lines. */
  text: string;
}

const SCRIPT_PATH =
  /(?:\$\{?CLAUDE_(PROJECT_DIR|PLUGIN_ROOT)\}?["']?|(~|\$\{?HOME\}?["']?))?([\w./-]+\.(?:[cm]?[jt]s|py|sh|bash|rb))\b/g;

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
      const scripts = Array.from(label.matchAll(SCRIPT_PATH), ([, placeholder, home, path = '']) => {
        const base = home
          ? site.homeDir
          : placeholder === 'PLUGIN_ROOT'
            ? configured.source.pluginRoot
            : site.projectDir;
        return resolve(base ?? site.projectDir, placeholder || home ? `./${path}` : path);
      }).filter((file) => existsSync(file) && statSync(file).isFile() && statSync(file).size < MEGABYTE);
      const code = scripts.map((file) => readText(file).replace(/^\s*(#|\/\/).*/gm, ''));
      return { configured, label, text: [label, ...code].join('\n') };
    });
}
