export { startPollGateway } from './service.ts';
