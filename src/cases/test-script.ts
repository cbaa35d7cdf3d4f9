import { extname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { namedFiles, scriptText } from '../analysis/handler-scripts.ts';
import { loadConfiguration } from '../claude/config/load.ts';
import type { ConfiguredHandler } from '../claude/config/model.ts';
import type { Site } from '../claude/config/site.ts';
import { parseSource } from '../claude/config/source.ts';
import { EVENTS } from '../claude/contract/events.ts';
import type { CommandHandler } from '../claude/contract/handlers.ts';
import type { Verdict } from '../claude/contract/outcome.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { payloadOf, type Session } from '../claude/contract/samples.ts';
import type { Ending, HandlerResult } from '../engines/simulator/effect.ts';
import { interpret } from '../engines/simulator/interpret.ts';
import { launchCommand } from '../engines/simulator/launch.ts';
import { merge } from '../engines/simulator/merge.ts';
import { withTrialData } from '../engines/simulator/trial-data.ts';
import { isExecutable } from '../support/find-program.ts';
import { parseObject } from '../support/json.ts';
import { withScratch, writeTree } from '../support/scratch.ts';
import { UserError } from '../support/user-error.ts';
import { BROKEN_JSON, scenarioOf } from './case-to-scenario.ts';
import { quote } from './check-expectations.ts';
import { crashIn } from './crashes.ts';
import { findingsAbout, reportedIn } from './diagnose.ts';
import { statOf } from './paths.ts';
import {
  describeInvented,
  eventOfPayload,
  inventedFields,
  isSampleName,
  parsePayloadText,
  payloadText,
} from './payload-file.ts';

export interface ScriptTest {
  script: string;
  /** A file, `-` or a sample's name. Default: the sample of the event that the script is registered for. */
  payload?: string;
  event?: EventName;
  expectExit: number;
  /** `KEY` or `KEY=VALUE`, with dots in the key. */
  expectFields: readonly string[];
  expectSilent?: boolean;
  malformed?: boolean;
  timeout: number;
}

export interface ScriptResult extends Pick<Ending, 'exitCode' | 'stdout' | 'stderr'> {
  script: string;
  event: EventName;
  status: 'passed' | 'failed';
  verdict: Verdict;
  failures: string[];
  warnings: string[];
  ms: number;
}

type Fields = Record<string, unknown>;

const INTERPRETERS: Readonly<Record<string, readonly string[]>> = {
  '.js': ['node'],
  '.cjs': ['node'],
  '.mjs': ['node'],
  '.ts': ['node'],
  '.cts': ['node'],
  '.mts': ['node'],
  '.py': ['python3'],
  '.sh': ['bash'],
  '.bash': ['bash'],
  '.zsh': ['zsh'],
  '.rb': ['ruby'],
  '.pl': ['perl'],
  '.php': ['php'],
  '.ps1': ['pwsh', '-NoProfile', '-File'],
};

/** The words that start a script: itself if it can run, else the interpreter of its #! line or of its extension. */
function launcherOf(file: string): { words: string[]; warnings: string[] } {
  const shebang = /^#!(.+)/.exec(scriptText(file))?.[1]?.trim().split(/\s+/);
  const interpreter = shebang ?? INTERPRETERS[extname(file)];
  if (isExecutable(file) && (shebang || !interpreter)) return { words: [file], warnings: [] };
  if (!interpreter) throw new UserError(`Nothing says how to run ${file}. Give it a #! line, or make it executable.`);
  const warnings = shebang
    ? ['It has no executable bit, so its handler must name the interpreter. Or use chmod +x.']
    : [];
  return { words: [...interpreter, file], warnings };
}

/** A file's payload is sent as written, with only the fields that every payload has filled in. */
function inputOf(
  test: ScriptTest,
  file: string,
  site: Site,
  session: Session,
): { event: EventName; payload: Fields; rawStdin?: string } {
  const name = test.payload;
  const text = name === undefined ? '{}' : payloadText(name);
  const isBroken = test.malformed && !parseObject(text);
  const given = isBroken ? {} : parsePayloadText(name ?? '', text);
  const registered = loadConfiguration(site).handlers.filter((each) => namedFiles(each, site).includes(file));
  const { event, fields } = scenarioOf({ event: eventOfPayload(given, test.event) }, registered, site);
  const whole = payloadOf({ event, fields: name === undefined ? fields : given }, session);
  const isOwn = (field: string): boolean => field in given || !(field in EVENTS[event].sample);
  const isFile = name !== undefined && !isSampleName(name);
  const payload = isFile ? Object.fromEntries(Object.entries(whole).filter(([field]) => isOwn(field))) : whole;
  return { event, payload, rawStdin: isBroken ? text : test.malformed ? BROKEN_JSON : undefined };
}

function fieldFailures(expected: string, stdout: string): string[] {
  const [key = '', ...rest] = expected.split('=');
  const output = parseObject(stdout.trim());
  if (!output) return [`Field ${key}: stdout is not a JSON object.`];
  const step = (value: unknown, part: string): unknown =>
    Object.hasOwn(Object(value), part) ? Object(value)[part] : undefined;
  const actual = key.split('.').reduce(step, output);
  if (actual === undefined) return [`Field ${key}: it is missing from the output.`];
  const wanted = rest.join('=');
  const isMet =
    rest.length === 0 || actual === wanted || isDeepStrictEqual(actual, parseObject(`{"is":${wanted}}`)?.is);
  return isMet ? [] : [`Field ${key}: expected ${quote(wanted)}, got ${quote(actual)}.`];
}

function expectationFailures(test: ScriptTest, { exitCode, stdout }: Ending): string[] {
  return [
    ...(exitCode === test.expectExit ? [] : [`Exit code: expected ${test.expectExit}, got ${exitCode ?? 'none'}.`]),
    ...(test.expectSilent && stdout.trim() ? [`Expected silence, got ${quote(stdout.trim())}.`] : []),
    ...test.expectFields.flatMap((expected) => fieldFailures(expected, stdout)),
  ];
}

/**
 * Whether the problems are about an answer that Claude Code loses, and not only about an exit code that was expected.
 */
function losesAnswer({ stdout, exitCode }: Ending, { failed }: HandlerResult, event: EventName): boolean {
  const { stops, reader } = EVENTS[event].exit2;
  return stdout.trim() !== '' || exitCode === 0 || (exitCode === 2 && (failed || (!stops && reader === 'nobody')));
}

/** Runs one script on one payload, in place, and checks its answer as Claude Code would read it. */
export function testScript(test: ScriptTest, site: Site): Promise<ScriptResult> {
  const file = resolve(test.script);
  if (!statOf(file)?.isFile()) {
    throw new UserError(`${test.script} is not a file. Check the path; for a hook's cases, use --only NAME.`);
  }
  const { words, warnings } = launcherOf(file);
  const [command = '', ...args] = words;
  const handler: CommandHandler = { type: 'command', command, args, timeout: test.timeout };
  return withScratch(async (scratch) => {
    writeTree(scratch, { 'transcript.jsonl': '' });
    const session = { projectDir: site.projectDir, transcriptPath: join(scratch, 'transcript.jsonl') };
    const { event, payload, rawStdin } = inputOf(test, file, site, session);
    const settings = JSON.stringify({ hooks: { [event]: [{ hooks: [handler] }] } });
    const source = { ...parseSource('project', `${file}.json`, settings), pluginRoot: site.pluginDirs[0] };
    const launch = {
      scenario: { event, fields: {}, rawStdin },
      payload,
      configuration: loadConfiguration(withTrialData(site, scratch)),
      source,
      scratch,
    };
    const start = performance.now();
    const ending = await launchCommand(handler, launch);
    const ms = Math.round(performance.now() - start);
    const path = ['hooks', event, 0, 'hooks', 0];
    const configured: ConfiguredHandler = { source, path, event, handler, state: { is: 'active' } };
    const findings = ending.exitCode === test.expectExit ? [] : await findingsAbout([configured], launch.configuration);
    const effect = interpret(ending, { event, handler, payload, isReported: reportedIn(findings) });
    const problems = [...effect.problems, ...findings.map(({ message, rule }) => `${message} [${rule}]`)];
    const crash = !test.malformed && (!effect.failed || ending.exitCode === 2) && crashIn(ending.stderr);
    const unmet = [...expectationFailures(test, ending), ...(crash ? [`The script failed: ${crash}`] : [])];
    const isLost = unmet.length > 0 || losesAnswer(ending, effect, event);
    const failures = [...unmet, ...(isLost ? problems : [])];
    warnings.push(
      ...(isLost ? [] : problems),
      ...inventedFields(event, payload).map((field) => describeInvented(event, field)),
    );
    const { exitCode, stdout, stderr } = ending;
    const { verdict } = merge(event, [effect]);
    const status = failures.length > 0 ? 'failed' : 'passed';
    return { script: file, event, status, verdict, exitCode, stdout, stderr, failures, warnings, ms };
  });
}
