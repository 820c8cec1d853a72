type LogMethod = (fields: object, message: string) => void;

/** The part of a pino logger that the agent uses. */
export interface AgentLogger {
  info: LogMethod;
  warn: LogMethod;
}

export const SILENT_LOGGER: AgentLogger = { info: () => {}, warn: () => {} };
