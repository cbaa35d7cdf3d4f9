export { namedFiles, namedPaths } from '../analysis/handler-scripts.ts';
