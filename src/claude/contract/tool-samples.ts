import type { CommonTool, ToolInput, ToolInputs } from './tools.ts';

interface ToolSample<Input> {
  input: Input;
  /** The result of a call that succeeded. */
  response(input: ToolInput): unknown;
}

const FILE = '/project/src/app.ts';
const CONTENT = 'export const port = 3000;\n';
export const SHELL_RESULT = { stdout: '', stderr: '', interrupted: false, isImage: false, noOutputExpected: false };
const shellResponse = (): unknown => ({ ...SHELL_RESULT });

const TOOL_SAMPLES: { [Tool in CommonTool]: ToolSample<ToolInputs[Tool]> } = {
  Bash: { input: { command: 'npm test', description: 'Run the tests' }, response: shellResponse },
  PowerShell: { input: { command: 'Get-ChildItem', description: 'List the files' }, response: shellResponse },
  Read: {
    input: { file_path: FILE },
    response: ({ file_path }) => ({
      type: 'text',
      file: { filePath: file_path, content: CONTENT, numLines: 2, startLine: 1, totalLines: 2 },
    }),
  },
  Write: {
    input: { file_path: FILE, content: CONTENT },
    response: ({ file_path, content }) => ({
      type: 'create',
      filePath: file_path,
      content,
      structuredPatch: [],
      originalFile: null,
      userModified: false,
    }),
  },
  Edit: {
    input: { file_path: FILE, old_string: '3000', new_string: '8080', replace_all: false },
    response: ({ file_path, old_string, new_string }) => ({
      filePath: file_path,
      oldString: old_string,
      newString: new_string,
      originalFile: CONTENT,
      structuredPatch: [],
      userModified: false,
      replaceAll: false,
    }),
  },
  NotebookEdit: {
    input: { notebook_path: '/project/report.ipynb', cell_id: 'a1', new_source: 'print(1)' },
    response: ({ notebook_path, new_source, cell_id }) => ({
      new_source,
      cell_id,
      cell_type: 'code',
      language: 'python',
      edit_mode: 'replace',
      notebook_path,
      original_file: '',
      updated_file: '',
    }),
  },
  Glob: {
    input: { pattern: 'src/**/*.ts' },
    response: () => ({ filenames: ['src/app.ts'], durationMs: 4, numFiles: 1, truncated: false }),
  },
  Grep: {
    input: { pattern: 'port', path: '/project/src' },
    response: () => ({ mode: 'files_with_matches', filenames: ['src/app.ts'], numFiles: 1 }),
  },
  WebFetch: {
    input: { url: 'https://example.com/', prompt: 'Summarise the page' },
    response: ({ url }) => ({ bytes: 15, code: 200, codeText: 'OK', result: 'An example page', durationMs: 90, url }),
  },
  WebSearch: {
    input: { query: 'http status codes' },
    response: ({ query }) => ({ query, results: [], durationSeconds: 1 }),
  },
  Agent: {
    input: {
      description: 'Find the routes',
      prompt: 'List every route',
      subagent_type: 'general-purpose',
      run_in_background: false,
    },
    response: ({ prompt }) => ({
      status: 'completed',
      prompt,
      agentId: 'a3f1c09be47d5a218',
      agentType: 'general-purpose',
      content: [{ type: 'text', text: 'There are two routes.' }],
      totalDurationMs: 140,
      totalTokens: 2,
      totalToolUseCount: 0,
      usage: {
        input_tokens: 1,
        output_tokens: 1,
        cache_creation_input_tokens: 0,
        cache_read_input_tokens: 0,
        server_tool_use: null,
        service_tier: 'standard',
        cache_creation: null,
      },
    }),
  },
};

export const SAMPLE_TOOLS = Object.keys(TOOL_SAMPLES) as CommonTool[];

const sampleOf = (tool: string): ToolSample<ToolInput> | undefined =>
  Object.hasOwn(TOOL_SAMPLES, tool) ? TOOL_SAMPLES[tool as CommonTool] : undefined;

export function sampleToolInput(tool: string): ToolInput {
  return sampleOf(tool)?.input ?? {};
}

/** What the tool returns on success. Tools without a sample answer as MCP tools do. */
export function sampleToolResponse(tool: string, input: unknown): unknown {
  return sampleOf(tool)?.response(Object(input)) ?? [{ type: 'text', text: 'ok' }];
}
