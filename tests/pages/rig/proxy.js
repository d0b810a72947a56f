// A reverse proxy that serves a server under a sub-path, and nothing outside it.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";

const PREFIX = "/games/warren";

/** Returns the front page's address, without its last slash. */
export async function startProxy(test, server) {
  const { hostname, port } = new URL(server.url);
  const inner = (url) => url.startsWith(`${PREFIX}/`) && url.slice(PREFIX.length);
  const proxy = createServer((asked, answer) => {
    const { method, headers, url } = asked;
    if (!inner(url)) return answer.writeHead(404).end();
    const onward = request({ hostname, port, method, headers, path: inner(url) }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
    );
    asked.pipe(onward).on("error", () => answer.destroy());
  });
  proxy.on("upgrade", ({ url, headers }, socket) => {
    if (!inner(url)) return socket.destroy();
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const onward = connect(port, hostname).on("error", () => socket.destroy());
    onward.write(`GET ${inner(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.on("error", () => onward.destroy());
    socket.pipe(onward).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  test.after(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}${PREFIX}`;
}
