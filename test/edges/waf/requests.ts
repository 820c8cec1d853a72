import { once } from 'node:events';
import { request } from 'node:http';

export interface Sample {
  name: string;
  method?: string;
  path: string;
  headers?: Record<string, string | string[]>;
  body?: string | Buffer;
}

export const BROWSER = {
  'user-agent':
    'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/141.0.0.0 Safari/537.36',
  accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8',
  'accept-language': 'es-ES,es;q=0.9,en;q=0.8',
  'accept-encoding': 'gzip, deflate, br, zstd',
  'sec-ch-ua': '"Chromium";v="141", "Not?A_Brand";v="8"',
};

const BOUNDARY = '----WebKitFormBoundary7MA4YWxkTrZu0gW';

export function post(
  name: string,
  type: string,
  body: Sample['body'],
  more: Partial<Sample> = {},
): Sample {
  return {
    name,
    method: 'POST',
    path: '/submit',
    body,
    ...more,
    headers: { 'content-type': type, ...more.headers },
  };
}

export function multipart(
  name: string,
  parts: { field: string; file?: string; type?: string; value: string | Buffer }[],
) {
  const chunks = parts.flatMap(({ field, file, type, value }) => {
    const fileName = file === undefined ? '' : `; filename="${file}"`;
    const contentType = type ? `Content-Type: ${type}\r\n` : '';
    return [
      `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${field}"${fileName}\r\n${contentType}\r\n`,
      value,
      '\r\n',
    ];
  });
  const body = Buffer.concat([...chunks, `--${BOUNDARY}--\r\n`].map((chunk) => Buffer.from(chunk)));
  return post(name, `multipart/form-data; boundary=${BOUNDARY}`, body);
}

/** The ways in which a page sends what a person typed. */
export function carrying(text: string): Sample[] {
  const lines = text.replaceAll('\n', '\r\n');
  return [
    {
      name: `query: ${text}`,
      path: `/search?${new URLSearchParams({ q: text.replaceAll('\n', ' ') })}`,
    },
    post(
      `form: ${text}`,
      'application/x-www-form-urlencoded',
      `${new URLSearchParams({ name: 'Ana', message: lines })}`,
    ),
    multipart(`multipart: ${text}`, [
      { field: 'name', value: 'Ana' },
      { field: 'message', value: lines },
    ]),
    post(`json: ${text}`, 'application/json', JSON.stringify({ post: { text } }, null, 2)),
    post(`text: ${text}`, 'text/plain;charset=UTF-8', text),
  ];
}

export async function send(port: number, host: string, sample: Sample): Promise<number> {
  return (await answerTo(port, host, sample)).status;
}

export async function answerTo(port: number, host: string, sample: Sample) {
  const { method, path, body } = sample;
  const hasNoLength = body === undefined || sample.headers?.['transfer-encoding'];
  const length = hasNoLength ? {} : { 'content-length': Buffer.byteLength(body) };
  const given = Object.entries({ ...BROWSER, host, ...length, ...sample.headers });
  const headers = Object.fromEntries(given.filter(([, value]) => value !== ''));
  const sent = request({ host: '127.0.0.1', port, method, path, headers, agent: false });
  const [response] = await once(sent.on('error', () => {}).end(body), 'response');
  response.destroy();
  return { status: response.statusCode, requestId: response.headers['x-request-id'] };
}
