export { createOperatorToken } from './admin.ts';
export { startConfig } from './service.ts';
