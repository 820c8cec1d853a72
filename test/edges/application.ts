import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';

const PAGE = `<!doctype html><meta charset=utf-8><title>Notes</title>
<form method=post action=/contact target=result><textarea name=message></textarea><button>Send</button></form>
<form method=post action=/files target=result enctype=multipart/form-data>
  <input name=title><input type=file name=file><button>Upload</button>
</form>
<iframe name=result></iframe><p id=chat></p><p id=news></p>
<script>
  const socket = new WebSocket('ws://' + location.host + '/chat');
  socket.onmessage = ({ data }) => chat.append(data);
  socket.onclose = () => chat.append('closed');
  const stream = new EventSource('/news');
  stream.onmessage = ({ data }) => news.append(data);
  stream.onerror = () => news.append('cut');
</script>`;

const COOKIES = ['session', 'consent'].map((name) => `${name}=${'x'.repeat(2500)}`);

/** A site with forms, a JSON API, uploads, a WebSocket and an event stream. It echoes what it gets. */
export async function startApplication() {
  const streams = new Set<ServerResponse>();
  const server = createServer(async (request, response) => {
    const { url, method } = request;
    if (url === '/news') {
      streams.add(response.writeHead(200, { 'content-type': 'text/event-stream' }));
      response.write('data: open;\n\n');
    } else if (method === 'GET') {
      response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': COOKIES }).end(PAGE);
    } else {
      const headers = { 'content-type': request.headers['content-type'] };
      const body = new Response(await buffer(request), { headers });
      response.setHeader('content-type', 'text/plain; charset=utf-8');
      response.end(url.startsWith('/api/') ? await body.text() : describe(await body.formData()));
    }
  });
  const chat = new WebSocketServer({ server });
  chat.on('connection', (socket) => socket.on('message', (text) => socket.send(`${text};`)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    announce(text: string) {
      for (const stream of streams) stream.write(`data: ${text};\n\n`);
    },
  };
}

function describe(form: FormData): string {
  const values = [...form.values()];
  return values
    .map((value) => (typeof value === 'string' ? value : `${value.name} ${value.size}`))
    .join(' | ');
}
