import * as z from 'zod';

// Otherwise zod tries `new Function` as schemas are made, which the Content-Security-Policy forbids.
z.config({ jitless: true });
