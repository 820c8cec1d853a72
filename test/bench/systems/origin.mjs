// An origin that holds each request for /stream open, and ends them all on a request for /release.
import { createServer } from 'node:http';

const streams = [];
createServer((request, response) => {
  if (request.url === '/stream') {
    streams.push(response);
    response.write('open');
    return;
  }
  if (request.url === '/release') for (const stream of streams.splice(0)) stream.end('end');
  response.end();
}).listen({ host: '127.0.0.1', port: Number(process.argv[2]), backlog: 4096 });
