import type { McpServer, ServerContext } from '@modelcontextprotocol/server';
import type { TidemarkClient } from '@tidemark/client';
import { printable } from '@tidemark/contracts';
import * as z from 'zod';

/** MCP clients give up after 60 s, so a call says what went wrong before then. */
const CALL_LIMIT_MS = 55_000;
const READ_ONLY = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

export const NO_ANSWER = 'Tidemark did not answer in time.';

export const ZoneArgument = z.string().min(1).describe('A domain name, or the id of a zone');
export const CursorArgument = z.string().optional().describe('`next_cursor` of the call before');

interface Connection {
  client: TidemarkClient;
  org: string;
}

/** Called for each tool call, since an assistant outlives the server that it first found. */
export type Connect = (signal: AbortSignal, zone?: string) => Promise<Connection>;

export interface ToolCall extends Connection {
  signal: AbortSignal;
  reportProgress(progress: number, total: number, message: string): void;
}

export interface Tool<Input extends z.ZodObject, Output extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  output: Output;
  run(input: z.output<Input>, call: ToolCall): Promise<{ lines: string[]; data: z.output<Output> }>;
}

export function addTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  server: McpServer,
  connect: Connect,
  tool: Tool<Input, Output>,
): void {
  const { name, title, description } = tool;
  const inputSchema: z.ZodObject = tool.input;
  // Some clients show a model only the structured content.
  const outputSchema = tool.output.extend({ text: z.string().describe('The answer in sentences') });
  const config = { title, description, inputSchema, outputSchema };

  server.registerTool(name, { ...config, annotations: READ_ONLY }, async (input, context) => {
    const timeLimit = AbortSignal.timeout(CALL_LIMIT_MS);
    const signal = AbortSignal.any([context.mcpReq.signal, timeLimit]);
    try {
      const zone = typeof input.zone === 'string' ? input.zone : undefined;
      const call = {
        ...(await connect(signal, zone)),
        signal,
        reportProgress: progressTo(context),
      };
      const { lines, data } = await tool.run(input as z.output<Input>, call);
      const text = lines.map(printable).join('\n');
      return { content: [{ type: 'text', text }], structuredContent: { ...data, text } };
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      const cause = timeLimit.aborted ? NO_ANSWER : message;
      return { content: [{ type: 'text', text: printable(cause) }], isError: true };
    }
  });
}

function progressTo({ mcpReq }: ServerContext): ToolCall['reportProgress'] {
  const progressToken = mcpReq._meta?.progressToken;
  return (progress, total, message) => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress, total, message };
    // A client that has gone also cancels the call.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };
}
