// Evaluates the expression of `find` for files on the disk.
import { baseName, pathBelow } from '../paths.ts';
import { among } from '../shell/options.ts';
import { isKnown } from '../shell/values.ts';
import { globSource, type Takes } from './disk.ts';

/** The value of a test on age, size or the like, where 0 is false and 1 is true. */
const MAYBE = 0.5;
const ALWAYS = '-true -depth -xdev -mount -follow -maxdepth -mindepth -regextype';
const BARE = '-true -false -depth -xdev -mount -follow -empty -readable -writable -executable -nouser -nogroup';

/** What `find` acts on below one root. `written` is that root as the command spells it, which `-path` sees. */
export function findTakes(words: string[], written: string, root: string): Takes {
  const limit = (name: string): number | undefined =>
    words.includes(name) ? Number(words[words.indexOf(name) + 1]) : undefined;
  const expressions = new Map<string, RegExp>();
  const fits = (glob: string, flags: string, text: string): number => {
    const key = `${flags} ${glob}`;
    if (!expressions.has(key))
      expressions.set(key, new RegExp(`^${globSource(glob.replace(/[{}]/g, '\\$&')).replaceAll('[^/]', '.')}$`, flags));
    return isKnown(glob) ? Number(expressions.get(key)?.test(text)) : MAYBE;
  };
  return (path, isFolder) => {
    const rest = pathBelow(path, root) ?? '';
    const depth = rest.split('/').length;
    if (depth + Number(isFolder) > (limit('-maxdepth') ?? Infinity)) return false;
    if (depth < (limit('-mindepth') ?? 0)) return isFolder;
    let [at, isPruned] = [0, false];
    let acted: number | undefined;

    // Each parser takes the certainty that `find` evaluates its part, and returns the certainty that the part is true.
    const one = (reached: number): number => {
      const word = words[at++] ?? '';
      if (among(word, '! -not')) return 1 - one(reached);
      if (word === '(') {
        const result = either(reached);
        at++;
        return result;
      }
      if (word === '-prune') {
        isPruned ||= reached === 1;
        return 1;
      }
      if (among(word, '-exec -execdir -ok -okdir -print -print0 -delete -ls')) {
        acted = Math.max(acted ?? 0, reached);
        if (!/^-(exec|ok)/.test(word)) return 1;
        while (at < words.length && !among(words[at++], '; +'));
        return MAYBE;
      }
      const value = among(word, BARE) ? '' : (words[at++] ?? '');
      const flags = word[1] === 'i' ? 'i' : '';
      if (among(word, '-name -iname')) return fits(value, flags, baseName(path));
      if (among(word, '-path -ipath -wholename')) return fits(value, flags, `${written.replace(/\/$/, '')}/${rest}`);
      if (word === '-type') return Number(value.includes(isFolder ? 'd' : 'f'));
      return among(word, ALWAYS) ? 1 : MAYBE;
    };
    const all = (reached: number): number => {
      let result = 1;
      while (at < words.length && !among(words[at], '-o -or )')) {
        if (among(words[at], '-a -and')) at++;
        else result = Math.min(result, one(Math.min(reached, result)));
      }
      return result;
    };
    const either = (reached: number): number => {
      let result = all(reached);
      while (among(words[at], '-o -or')) {
        at++;
        result = Math.max(result, all(Math.min(reached, 1 - result)));
      }
      return result;
    };

    const result = either(1);
    return isFolder ? !isPruned : (acted ?? result) > 0;
  };
}
