import { spawnSync } from 'node:child_process';

const ps = (...args: string[]): string | null => spawnSync('ps', args, { encoding: 'utf8' }).stdout;

/** Sends a signal to a process and to the group that it leads. False if neither is left. */
export function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  const send = (target: number): boolean => {
    try {
      return process.kill(target, signal);
    } catch {
      return false;
    }
  };
  return send(-pid) || send(pid);
}

/** A process that has ended stays listed where nothing collects it, as in many containers. */
export function isAlive(pid: number): boolean {
  return signalGroup(pid, 0) && !/^\s*(Z|$)/.test(ps('-o', 'stat=', '-p', String(pid)) ?? 'unknown');
}

/**
 * Kills a process and its descendants. Claude Code gives each hook its own process group, so one group is not enough.
 */
export function killTree(root: number): void {
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(root), '/t', '/f']);
  signalGroup(root, 'SIGSTOP');
  const table = ps('-A', '-o', 'pid=', '-o', 'ppid=') ?? '';
  const rows = [...table.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => [Number(pid), Number(parent)] as const);
  const tree = new Set([root]);
  for (const member of tree) for (const [pid, parent] of rows) if (parent === member) tree.add(pid);
  for (const pid of tree) signalGroup(pid, 'SIGKILL');
}
