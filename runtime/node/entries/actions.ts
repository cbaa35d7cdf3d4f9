export { workDir } from '../actions/work-dir.ts';
export * from './actions.generated.ts';
