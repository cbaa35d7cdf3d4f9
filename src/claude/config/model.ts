import type { Handler } from '../contract/handlers.ts';
import type { EventName } from '../contract/payloads.ts';
import type { Site } from './site.ts';

export type SourceKind = 'managed' | 'user' | 'project' | 'local' | 'plugin' | 'skill' | 'agent';

/** Keys and indexes from the root of a file to one of its values. */
export type ValuePath = readonly (string | number)[];

/** A stretch of a file's text. Lines and columns count from 1. */
export interface Span {
  line: number;
  column: number;
  offset: number;
  length: number;
}

export interface OverriddenKey {
  path: ValuePath;
  span: Span;
  /** The value that is lost. */
  value: unknown;
}

/** What a parser makes of a text. */
export interface Parsed extends Pick<Source, 'value' | 'locate' | 'overriddenKeys'> {
  error?: Fault;
}

/** Something in a file that Claude Code does not load. */
export interface Fault {
  kind: 'syntax' | 'setting' | 'manifest' | 'misplaced' | 'event' | 'structure' | 'handler' | 'unread' | 'subfolder';
  /** What Claude Code skips because of it: that entry alone, the whole file, or all the hooks of its plugin. */
  skips: 'entry' | 'file' | 'plugin';
  /** A clause in lower case, without a full stop. */
  cause: string;
  /** What to write instead, in sentences. */
  advice: string;
  path: ValuePath;
  part?: 'key';
  /** Where it lies, when no path leads there. */
  span?: Span;
}

/** A well-formed entry in the list of a known event, with those of its handlers that are well-formed. */
export interface Group {
  event: EventName;
  path: ValuePath;
  matcher?: string;
  handlers: { path: ValuePath; handler: Handler }[];
}

/** One file that can hold hooks. */
export interface Source {
  kind: SourceKind;
  /** Absolute. */
  file: string;
  /** Without its byte-order mark. */
  text: string;
  /** The parsed file or frontmatter; undefined when it does not parse. */
  value: unknown;
  /** Where a value, or its key, is written; failing that, its nearest ancestor. */
  locate(path: ValuePath, part?: 'key' | 'value'): Span;
  /** Keys that the same object gives again later, so that Claude Code never sees their values. */
  overriddenKeys(): OverriddenKey[];
  groups: Group[];
  faults: Fault[];
  /** What CLAUDE_PLUGIN_ROOT stands for in this file. */
  pluginRoot?: string;
  /** Why the plugin that the file belongs to is not in use. */
  pluginOff?: string;
  /** Why the plugin is not loaded yet, though it is on. */
  pluginWaits?: string;
  /** Why Claude Code skips the whole file, and where the cause lies. */
  notLoaded?: { reason: string; span: Span };
}

export type HandlerState =
  | { is: 'active' }
  /** `dormant`: frontmatter hooks, live only while their skill or agent is; a project's plugin, until it is trusted. */
  | { is: 'duplicate' | 'disabled' | 'not-loaded' | 'dormant'; why: string };

/** A well-formed handler under a known event. */
export interface ConfiguredHandler {
  source: Source;
  /** To the handler's object. */
  path: ValuePath;
  event: EventName;
  matcher?: string;
  handler: Handler;
  state: HandlerState;
  /** Only for the `hooks` of a module: its file, and the hook's script. */
  inModule?: { file: string; script: string };
}

/** A plugin's script that runs inside Claude Code. */
export interface PluginModule {
  source: Source;
  path: ValuePath;
  /** Absolute. */
  file: string;
  state: HandlerState;
  /** The hooks from `add --in-process`. Empty for any other module, whose hooks cannot be known without running it. */
  hooks: ConfiguredHandler[];
}

export interface PermissionRule {
  behaviour: 'allow' | 'ask' | 'deny';
  rule: string;
  source: Source;
  path: ValuePath;
}

/** All that a session at `site` would read. */
export interface Configuration {
  site: Site;
  sources: Source[];
  handlers: ConfiguredHandler[];
  modules: PluginModule[];
  permissionRules: PermissionRule[];
  /** The merged `env` blocks of the settings that load; hooks get these too. */
  env: Record<string, string>;
}
