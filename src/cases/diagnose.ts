// The engines report what they observe. Why a hook misbehaves comes from the rules of `validate`, through this file.
import { isDeepStrictEqual } from 'node:util';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import type { Finding } from '../validate/finding.ts';

const ABOUT_MATCHING = /matcher|^unknown-tool$|^unsupported-handler-type$|(?:^|-)if(?:-|$)/;

/** Whether a finding can explain why a handler did not run. */
export const isAboutMatching = ({ rule }: Finding): boolean => ABOUT_MATCHING.test(rule);

/** Whether a finding is about this handler, or about the matcher of its group. */
export function concerns(finding: Finding, { source, path, event, handler }: ConfiguredHandler): boolean {
  if (finding.handler) return finding.handler.event === event && isDeepStrictEqual(finding.handler.handler, handler);
  const { offset, length } = source.locate(path.slice(0, -2));
  const isInGroup = finding.file === source.file && offset <= finding.at.offset && finding.at.offset < offset + length;
  return isInGroup && isAboutMatching(finding);
}

/** The errors and warnings of `validate` about these handlers. */
export async function findingsAbout(handlers: ConfiguredHandler[], configuration: Configuration): Promise<Finding[]> {
  if (handlers.length === 0) return [];
  const { findingsToShow } = await import('../validate/validate.ts');
  const findings = await findingsToShow({ ...configuration, handlers: handlers.filter(({ inModule }) => !inModule) });
  return findings.filter((finding) => finding.severity !== 'info' && handlers.some((each) => concerns(finding, each)));
}

/** Tells an engine which causes the findings give already. Without `handlers`, they are all about the one hook that runs. */
export function reportedIn(findings: readonly Finding[], handlers?: ConfiguredHandler[]): Scenario['isReported'] {
  return (rule, handler) => {
    const same = handlers?.filter((each) => isDeepStrictEqual(each.handler, handler));
    return findings.some((finding) => finding.rule === rule && (same?.some((each) => concerns(finding, each)) ?? true));
  };
}
