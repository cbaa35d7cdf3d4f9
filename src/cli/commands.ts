import type { Command } from 'commander';

type Register = (program: Command) => void;

/** Each command, in the order of `--help`, with what loads it. */
export const COMMANDS: Readonly<Record<string, () => Promise<Register>>> = {
  new: async () => (await import('./wizard/new-command.ts')).register,
  suggest: async () => (await import('./advise/suggest-command.ts')).register,
  recipes: async () => (await import('./advise/recipes-command.ts')).register,
  add: async () => (await import('./install/add-command.ts')).register,
  disable: async () => (await import('./install/disable-enable-remove-commands.ts')).registerDisable,
  enable: async () => (await import('./install/disable-enable-remove-commands.ts')).registerEnable,
  remove: async () => (await import('./install/disable-enable-remove-commands.ts')).registerRemove,
  update: async () => (await import('./install/update-command.ts')).register,
  list: async () => (await import('./inspect/list-command.ts')).register,
  validate: async () => (await import('./validate/validate-command.ts')).register,
  doctor: async () => (await import('./inspect/doctor-command.ts')).register,
  log: async () => (await import('./inspect/log-command.ts')).register,
  try: async () => (await import('./testing/try-command.ts')).register,
  test: async () => (await import('./testing/test-command.ts')).register,
  replay: async () => (await import('./testing/replay-command.ts')).register,
  skill: async () => (await import('./install/skill-command.ts')).register,
};
