// npm run build [-- ROLLUP'S FLAGS]
import { build } from './project.mjs';

build(process.argv.slice(2).join(' '));
