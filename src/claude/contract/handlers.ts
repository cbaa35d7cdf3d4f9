import { withPlainPython } from './python-line.ts';

interface HandlerBase {
  if?: string;
  /** Seconds. */
  timeout?: number;
  statusMessage?: string;
  /** Honoured in skill frontmatter only. */
  once?: boolean;
}

type OnFailure = 'continue' | 'block';

export interface CommandHandler extends HandlerBase {
  type: 'command';
  command: string;
  /** When present, even empty, `command` is one program and no shell is involved. */
  args?: string[];
  shell?: 'bash' | 'powershell';
  async?: boolean;
  asyncRewake?: boolean;
  /** Claude Code ignores these two. Copilot CLI runs them in place of `command` and `args`. */
  bash?: string;
  powershell?: string;
  onFailure?: OnFailure;
}

export interface HttpHandler extends HandlerBase {
  type: 'http';
  url: string;
  headers?: Record<string, string>;
  allowedEnvVars?: string[];
  onFailure?: OnFailure;
}

export interface McpToolHandler extends HandlerBase {
  type: 'mcp_tool';
  server: string;
  tool: string;
  input?: Record<string, unknown>;
  onFailure?: OnFailure;
}

export interface PromptHandler extends HandlerBase {
  type: 'prompt';
  prompt: string;
  model?: string;
  continueOnBlock?: boolean;
}

export interface AgentHandler extends HandlerBase {
  type: 'agent';
  prompt: string;
  model?: string;
}

export type Handler = CommandHandler | HttpHandler | McpToolHandler | PromptHandler | AgentHandler;
export type HandlerType = Handler['type'];

/** One entry in an event's list. */
export interface HandlerGroup {
  matcher?: string;
  hooks: Handler[];
}

interface HandlerFacts {
  required: readonly string[];
  optional: readonly string[];
  /** Seconds, unless the event has its own. */
  defaultTimeout: number;
  since: string;
}

const COMMON = ['if', 'timeout', 'statusMessage', 'once'];

export const HANDLERS: Readonly<Record<HandlerType, HandlerFacts>> = {
  command: {
    required: ['type', 'command'],
    optional: [...COMMON, 'args', 'shell', 'async', 'asyncRewake', 'onFailure'],
    defaultTimeout: 600,
    since: '1.0.38',
  },
  http: {
    required: ['type', 'url'],
    optional: [...COMMON, 'headers', 'allowedEnvVars', 'onFailure'],
    defaultTimeout: 600,
    since: '2.1.63',
  },
  mcp_tool: {
    required: ['type', 'server', 'tool'],
    optional: [...COMMON, 'input', 'onFailure'],
    defaultTimeout: 600,
    since: '2.1.118',
  },
  prompt: {
    required: ['type', 'prompt'],
    optional: [...COMMON, 'model', 'continueOnBlock'],
    defaultTimeout: 30,
    since: '2.0.30',
  },
  agent: { required: ['type', 'prompt'], optional: [...COMMON, 'model'], defaultTimeout: 60, since: '2.1.0' },
};

export const HANDLER_TYPES = Object.keys(HANDLERS) as HandlerType[];

/** The Claude Code version in which a handler key arrived, where that is known. */
export const HANDLER_KEY_SINCE: Readonly<Record<string, string>> = {
  timeout: '1.0.41',
  once: '2.1.0',
  if: '2.1.85',
  args: '2.1.139',
  continueOnBlock: '2.1.139',
  onFailure: '2.1.295',
};

/** What a handler runs or calls, on one line. */
export function describeHandler(handler: Handler): string {
  switch (handler.type) {
    case 'command':
      return withPlainPython([handler.command, ...(handler.args ?? [])].join(' '));
    case 'http':
      return handler.url;
    case 'mcp_tool':
      return `${handler.server}/${handler.tool}`;
    default:
      return handler.prompt;
  }
}
