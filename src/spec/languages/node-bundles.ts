/** The files of the Node runtime that a hook imports from. */
export type Bundle = 'hook' | 'shell' | 'actions';

/** The bundle that exports the functions of a module in runtime/node. */
export function bundleOf(module: string): Bundle {
  return module.startsWith('actions/') ? 'actions' : module.startsWith('guards/') ? 'shell' : 'hook';
}
