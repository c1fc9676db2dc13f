// A line to the Go code, which is behind a WebSocket or in a worker. Each line has a tab.Tab of its own at the far end.

/** What host.json says. @type {{board: "socket" | "worker", firmware: string[], edition?: string}} */
export const host = await (await fetch("host.json")).json();

/** Whether the page's address is one that no other computer can use. */
export const isOnThisComputer = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

const tryAgainLater = 1013; // the WebSocket close code of a full server

/**
 * @typedef {object} Line nothing is to be sent on it before its "hello"
 * @property {(request: object) => void} send
 * @property {() => void} close which stops whatever the far end is doing, and is not heard as a loss
 */

/** @typedef {(reply: {type: string, body: any}) => void} Hear */

/**
 * @param {Hear} hear
 * @param {(why: string) => void} lost
 */
export const openLine = (hear, lost) => (host.board === "worker" ? startWorker : openSocket)(hear, lost);

/**
 * @param {Hear} hear
 * @param {(why: string) => void} lost
 * @returns {Line}
 */
function openSocket(hear, lost) {
  const socket = new WebSocket(new URL("board", location.href).href.replace(/^http/, "ws"));
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = ({ code }) =>
    lost(code === tryAgainLater ? "All of the server's boards are in use." : "The connection is lost. Is bitcade serve still running?");
  return {
    send: (request) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(request)),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/**
 * @param {Hear} hear
 * @param {(why: string) => void} lost
 * @returns {Line}
 */
function startWorker(hear, lost) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const close = () => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  };
  worker.onmessage = (event) => hear(JSON.parse(event.data));
  worker.onerror = (event) => {
    close();
    lost(`The board stopped (${event.message ?? "it could not be loaded"}).`);
  };
  return { send: (request) => worker.postMessage(JSON.stringify(request)), close };
}
