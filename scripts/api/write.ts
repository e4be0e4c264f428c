// npm run api
import { writeFileSync } from 'node:fs';
import { makeReference, REFERENCE_FILE } from './reference.ts';
import { publicSurface } from './surface.ts';

writeFileSync(REFERENCE_FILE, await makeReference(publicSurface()));
