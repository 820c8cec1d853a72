export { startPropagation } from './service.ts';
