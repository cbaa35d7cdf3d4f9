// Loads one hook that uses Hookwright's Node runtime, and answers batches of payloads from `hookwright replay`.
// Whenever the hook does something that only a process of its own would show, this one exits, and replay starts those.

/** @type {((payload: string) => Promise<unknown>) | undefined} */
let respond;

Reflect.set(globalThis, Symbol.for('hookwright.collect'), (/** @type {typeof respond} */ given) => {
  respond = given;
});
process.stdout.write = () => process.exit(1);
process.argv.splice(1, 1);
require(String(process.argv[1]));

process.on('message', async (/** @type {{ payload: string, cwd: string, timeoutMs: number }[]} */ calls) => {
  const answers = [];
  for (const { payload, cwd, timeoutMs } of calls) {
    if (!respond) process.exit(1);
    if (cwd !== process.cwd()) process.chdir(cwd);
    const start = performance.now();
    answers.push(await respond(payload));
    if (performance.now() - start > timeoutMs) process.exit(1);
  }
  process.send?.(answers);
});
process.on('disconnect', () => process.exit());
