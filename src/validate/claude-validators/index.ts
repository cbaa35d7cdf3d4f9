import { placeOf } from '../../analysis/source-positions.ts';
import type { Configuration, Source } from '../../claude/config/model.ts';
import { MARKETPLACE } from '../../claude/config/plugin.ts';
import type { Host } from '../../engines/real/find-host.ts';
import { isInside } from '../../support/is-inside.ts';
import type { Problem, RuleContext } from '../rule.ts';
import { pluginValidator } from './plugin-validator.ts';
import { settingsValidators } from './settings-validator.ts';
import { type ClaudeValidator, startsWith, type ValidatorMessage } from './validator-message.ts';

/** Only plugins under development are checked, not those that the user has installed. */
function validatorsFor(host: Host, { site, sources, modules }: Configuration): ClaudeValidator[] {
  const loading = sources.filter(({ notLoaded }) => !notLoaded);
  const plugins = [...new Set(site.pluginDirs)].flatMap((root) => {
    const isOwn = ({ kind, pluginRoot, file }: Source): boolean =>
      kind === 'plugin' && pluginRoot === root && isInside(root, file) && !file.endsWith(MARKETPLACE);
    const own = loading.filter(isOwn);
    const hasHooks = own.some(({ groups }) => groups.length > 0) || modules.some(({ source }) => own.includes(source));
    return hasHooks ? [pluginValidator(host, root, own)] : [];
  });
  return [...settingsValidators(host, loading), ...plugins];
}

function isReported({ source, path }: ValidatorMessage, found: readonly Problem[]): boolean {
  if (source.faults.some((fault) => startsWith(fault.path, path) || startsWith(path, fault.path))) return true;
  const [key, value] = [source.locate(path, 'key'), source.locate(path)];
  return found.some(
    ({ at, severity }) =>
      severity !== 'info' &&
      at.in.file === source.file &&
      key.offset <= at.offset &&
      at.offset < value.offset + value.length,
  );
}

export async function askClaudeValidators(
  host: Host,
  { configuration, found, notChecked }: RuleContext,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const validator of validatorsFor(host, configuration)) {
    const complaints = await validator.complaints();
    if (!complaints)
      notChecked(`what \`${validator.name}\` says, because this Claude Code gave no answer that can be read.`);
    const fresh = complaints?.filter((complaint) => !isReported(complaint, found)) ?? [];
    for (const source of new Set(fresh.map((complaint) => complaint.source))) {
      const isRefused = await validator.refuses(source);
      for (const { path, text } of fresh.filter((complaint) => complaint.source === source)) {
        const isFatal = isRefused && !/skipped|ignored|removed/.test(text);
        const consequence = isFatal
          ? 'Claude Code loads none of these hooks until that is corrected.'
          : 'Correct or remove it.';
        problems.push({
          at: placeOf(source, path),
          message: `\`${validator.name}\` says of "${path.join('.')}": ${text.replace(/\.?( Valid \w+: .*)?$/, '.')} ${consequence}`,
          severity: isFatal ? 'error' : 'warning',
        });
      }
    }
  }
  return problems;
}
