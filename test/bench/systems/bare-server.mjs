// What Tidemark is measured against: the same exchanges with no storage, validation or tokens.
// Usage: node bare-server.mjs floor|fastify PORT
import { createServer } from 'node:http';
import { fastify } from 'fastify';

const [kind, port] = process.argv.slice(2);
const address = { host: '127.0.0.1', port: Number(port), backlog: 65_535 };

function serveFloor() {
  let current = { cursor: '0', answer: '', expected: 0 };
  let confirmed = 0;
  let held = [];
  let waiter = null;
  const send = (response, text) => response.setHeader('content-type', 'application/json').end(text);
  const nothingNew = () => JSON.stringify({ cursor: current.cursor, more: false, zones: [] });

  function handle(path, body, response) {
    if (path === '/change') {
      const { cursor, zone, expected } = body;
      current = {
        cursor,
        expected,
        answer: Buffer.from(JSON.stringify({ cursor, more: false, zones: [zone] })),
      };
      confirmed = 0;
      send(response, '{}');
      const waking = held;
      held = [];
      for (const poll of waking) send(poll, current.answer);
    } else if (path === '/wait') {
      waiter = response;
    } else if (body?.applied !== current.cursor) {
      send(response, current.answer);
    } else if (body.wait) {
      held.push(response);
      confirmed += 1;
    } else {
      send(response, nothingNew());
    }
    if (waiter && confirmed >= current.expected) {
      send(waiter, '{}');
      waiter = null;
    }
  }

  const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    let text = '';
    request.on('data', (bytes) => {
      text += bytes;
    });
    request.on('end', () => handle(request.url, text ? JSON.parse(text) : null, response));
  });
  server.listen(address);
}

async function serveFastify() {
  const app = fastify({ bodyLimit: 64 * 1024 * 1024 });
  let rows = {};
  app.post('/v1/edge/poll', async () => ({}));
  app.put('/rows', async (request) => {
    rows = request.body;
    return {};
  });
  app.get('/rows', async () => rows);
  await app.listen(address);
}

await (kind === 'floor' ? serveFloor() : serveFastify());
