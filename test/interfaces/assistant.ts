import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { ROOT } from './programs.ts';

export async function connectAssistant(env: Record<string, string>, args = ['mcp']) {
  const client = new Client({ name: 'test', version: '1' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [join(ROOT, 'dist/tidemark.js'), ...args],
    env: { TIDEMARK_DATA: '/nonexistent', ...env },
  });
  await client.connect(transport);
  // From here on the client checks structured content against each tool's output schema.
  const { tools } = await client.listTools();

  async function ask(name: string, input: object = {}, options = {}) {
    const result = await client.callTool({ name, arguments: { ...input } }, options);
    return { text: result.content[0].text, data: result.structuredContent, failed: result.isError };
  }
  return { tools, ask, close: () => client.close() };
}
