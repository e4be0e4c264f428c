// `lockstep-arcade/node`: apart from the rest, so that no bundler for a browser meets its imports.
export { loadNodePlatform } from './lockstep/session/node-platform.ts';
