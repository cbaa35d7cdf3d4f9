import { join } from 'node:path';
import { CASES_SUFFIX } from '../cases/case-schema.ts';
import { type HookResult, runCaseFile, type TestOptions } from '../cases/run-cases.ts';
import { type Host, hostVersion } from '../engines/real/find-host.ts';
import { casesOf } from '../spec/derive/cases.ts';
import { programToStub } from '../spec/derive/examples.ts';
import { listed } from '../support/listed.ts';
import { UserError } from '../support/user-error.ts';
import type { Finding } from '../validate/finding.ts';
import { needsNewerHost } from '../validate/rules/config/needs-newer-host.ts';
import { validate } from '../validate/validate.ts';
import type { AgentTrial } from './agents/trial.ts';
import { hooksIn, ownsHandler } from './installed.ts';
import type { Layout } from './layout.ts';
import type { PreparedHook } from './request.ts';
import { certainCommands } from './required-programs.ts';

export interface Verification {
  /** Errors and warnings about these hooks. */
  findings: Finding[];
  /** How many there are about the rest of the configuration. */
  otherFindings: number;
  tests: HookResult[];
  notVerified: string[];
  /** The trials in Codex CLI and Copilot CLI. */
  agents?: AgentTrial[];
  /** `unfinished`: only the cases that wait for a scaffold's body fail. */
  status: 'passed' | 'unfinished' | 'failed';
}

type Checked = Pick<Verification, 'findings' | 'otherFindings' | 'notVerified'>;

/** What the user's own Claude Code lacks is certain. Only `onFailure` leaves a hook working without it. */
function onThisHost(finding: Finding): Finding {
  if (finding.rule !== needsNewerHost.id) return finding;
  const [lack] = finding.message.split(/(?<=\.) /);
  if (!lack?.includes('"onFailure"'))
    return { ...finding, severity: 'error', message: `${lack} Run \`claude update\`.` };
  const cost = 'Until you run `claude update`, a hook that cannot start or times out lets the action through.';
  return { ...finding, message: `${lack} ${cost}` };
}

export async function validateHooks(layout: Layout, names: readonly string[], host?: Host): Promise<Checked> {
  const installed = hooksIn(layout).filter(({ name }) => names.includes(name));
  const isOurs = ({ file, handler, rule }: Finding): boolean =>
    installed.some(({ delivery }) => delivery.lintRule === rule) ||
    installed.some((hook) => file === hook.script || (handler && ownsHandler(hook, handler)));
  try {
    const minVersion = host && (await hostVersion(host));
    const report = await validate({ site: layout.site, host, minVersion });
    const serious = report.findings.filter(({ severity }) => severity !== 'info');
    const findings = serious.filter(isOurs).map(onThisHost);
    return { findings, otherFindings: serious.length - findings.length, notVerified: report.notChecked };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { findings: [], otherFindings: 0, notVerified: [`the static checks: ${error.message}`] };
  }
}

async function testHook(
  layout: Layout,
  name: string,
  { host, findings }: TestOptions,
  gaps: string[],
  onStep: (step: string) => void,
): Promise<HookResult> {
  const file = join(layout.folder, name + CASES_SUFFIX);
  onStep(`Testing ${name} on the simulator`);
  const simulated = await runCaseFile(file, layout.site, { findings, brief: true });
  if (!host || simulated.status !== 'passed') return simulated;
  onStep(`Testing ${name} in the real Claude Code`);
  const real = await runCaseFile(file, layout.site, { host, findings, brief: true });
  if (real.status !== 'error') return real;
  gaps.push(`${name} in the real Claude Code: ${real.failures.join(' ')}`);
  return simulated;
}

function skippedOnHost(tests: readonly HookResult[]): string[] {
  const cases = tests.flatMap((result) => result.cases);
  const skipped = cases.filter(({ status }) => status === 'skipped').length;
  const where = 'in the real Claude Code, which cannot fire them. They passed on the simulator.';
  return skipped > 0 ? [`${skipped} of the ${cases.length} cases ${where}`] : [];
}

/** Whether every failure is a case that a scaffold marks as still to do. */
function awaitsBody({ spec }: PreparedHook, { status, failures, cases }: HookResult): boolean {
  const isToDo = (name: string): boolean => casesOf(spec).some((each) => each.name === name && each.todo);
  const failed = cases.filter((each) => each.status === 'failed');
  const isWaiting = ({ name, outcome }: (typeof cases)[number]): boolean => isToDo(name) && !outcome;
  return status === 'failed' && failures.length === 0 && failed.length > 0 && failed.every(isWaiting);
}

/** What a hook's cases leave out or stand in for. */
function standInsOf({ spec, record: { name, entries, bats } }: PreparedHook): string[] {
  const has = (...types: string[]): boolean => entries.some(({ handler }) => types.includes(String(handler.type)));
  const stubbed = certainCommands(spec)
    .filter((command) => casesOf(spec).some(({ stubs }) => stubs?.[programToStub(command)]))
    .map((command) => `\`${command}\``);
  return [
    stubbed.length > 0 && `the real ${listed(stubbed, 'and')}. The cases of ${name} use a stub.`,
    bats && `the bats tests of ${name}. Run them with \`bats\`; the same cases ran here.`,
    has('prompt', 'agent') && `the model's judgement in ${name}. Its cases script the verdict.`,
    has('http') && `the real address of ${name}. A stand-in answered.`,
    has('mcp_tool') && `the real MCP server of ${name}. A stand-in answered.`,
  ].filter((gap) => typeof gap === 'string');
}

/** Validates installed hooks and runs their cases: on the simulator, and then in Claude Code if there is one. */
export async function verifyHooks(
  layout: Layout,
  hooks: readonly PreparedHook[],
  host?: Host,
  onStep: (step: string) => void = () => {},
): Promise<Verification> {
  onStep('Validating');
  const off = hooksIn(layout).flatMap(({ name, state }) => (state === 'disabled' ? name : []));
  const live = hooks.filter(({ record }) => !off.includes(record.name));
  const checked = await validateHooks(
    layout,
    live.map(({ record }) => record.name),
    host,
  );
  const notVerified = [
    ...hooks.flatMap(({ record }) => (off.includes(record.name) ? `${record.name}, which is disabled.` : [])),
    ...checked.notVerified,
  ];
  const tests: HookResult[] = [];
  const statuses = new Set(checked.findings.some(({ severity }) => severity === 'error') ? ['failed'] : []);
  for (const hook of live) {
    const { name } = hook.record;
    const result = await testHook(layout, name, { host, findings: checked.findings }, notVerified, onStep);
    tests.push(result);
    if (awaitsBody(hook, result)) {
      statuses.add('unfinished');
      notVerified.push(`${name}: its cases fail until you write its body.`);
    } else if (result.status === 'failed' || result.status === 'error') statuses.add('failed');
    notVerified.push(...standInsOf(hook));
  }
  const status = (['failed', 'unfinished'] as const).find((each) => statuses.has(each)) ?? 'passed';
  return { ...checked, tests, notVerified: [...skippedOnHost(tests), ...notVerified], status };
}
