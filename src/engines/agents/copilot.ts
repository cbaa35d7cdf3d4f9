import type { AgentDriver } from './session.ts';

export const copilot: AgentDriver = {
  title: 'Copilot CLI',
  program: 'copilot',
  variable: 'HOOKWRIGHT_COPILOT',
  shell: (command) => ({
    name: process.platform === 'win32' ? 'powershell' : 'bash',
    input: { command, description: 'Run' },
  }),
  launch: (url) => ({
    args: ['--prompt', 'Go.', '--trust-folder', '--disable-client-telemetry', '--allow-all-tools'],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_WIRE_API: 'responses',
      COPILOT_PROVIDER_API_KEY: 'scripted',
      COPILOT_MODEL: 'scripted',
    },
  }),
};
