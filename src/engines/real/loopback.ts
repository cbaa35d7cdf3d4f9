import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export type Route = (body: string, response: ServerResponse, request: IncomingMessage) => void | Promise<void>;

/** Serves `routes` on a free loopback port while `use` runs. A route such as `/name/` takes all paths below it. */
export async function withLoopback<T>(
  routes: ReadonlyMap<string, Route>,
  use: (url: string) => Promise<T>,
): Promise<T> {
  const server = createServer(async (request, response) => {
    try {
      const path = request.url?.split('?')[0] ?? '';
      const route = routes.get(path) ?? routes.get(path.slice(0, path.indexOf('/', 1) + 1));
      if (route) await route(await text(request), response, request);
      else response.writeHead(404).end('{}');
    } catch {
      response.destroy();
    }
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  try {
    return await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
