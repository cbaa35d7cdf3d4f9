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

/** What a parser makes of a text. */
export interface Parsed extends Pick<Source, 'value' | 'locate' | 'overriddenKeys'> {
  error?: { reason: string; span: Span };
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
  /** Keys that the same object gives again later, so that the host never sees their values. */
  overriddenKeys(): { path: ValuePath; span: Span }[];
  /** What CLAUDE_PLUGIN_ROOT stands for in this file. */
  pluginRoot?: string;
  /** Why the host skips the whole file, and where the cause lies. */
  notLoaded?: { reason: string; span: Span };
}

export type HandlerState =
  | { is: 'active' }
  /** `dormant`: frontmatter hooks, live only while their skill or agent is. */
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
  permissionRules: PermissionRule[];
  /** The merged `env` blocks of the settings that load; hooks get these too. */
  env: Record<string, string>;
}
