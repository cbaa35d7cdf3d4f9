// The functions that need a shell parse. A condition gives the text that matched, or undefined.
export { commandsIn, type SimpleCommand } from '../shell/analyse.ts';
export * from './shell.generated.ts';
