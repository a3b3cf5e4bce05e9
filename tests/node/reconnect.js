// Follows a run to its end, dropping the connection every few updates. Prints what it saw.
import { createClient } from "graphql-ws";
import WebSocket from "ws";

const { URL, TOKEN, DEAL, AFTER } = process.env;
const query = "subscription ($id: ID, $after: String) { agentRuns(dealId: $id, after: $after) { cursor kind } }";
// The client sends this very object again when it reconnects, so it resumes from the last cursor.
const variables = { id: DEAL, after: AFTER };
const cursors = [];
let [connections, socket] = [0, null];

const client = createClient({
  url: URL.replace("http", "ws"),
  webSocketImpl: WebSocket,
  connectionParams: { authorization: `Bearer ${TOKEN}` },
  retryWait: async () => {},
  on: { connected: (opened) => ([connections, socket] = [connections + 1, opened]) },
});
for await (const { data } of client.iterate({ query, variables })) {
  cursors.push((variables.after = data.agentRuns.cursor));
  if (data.agentRuns.kind === "RUN_FINISHED") break;
  if (cursors.length % 2 === 0) {
    socket.terminate();
    console.log("dropped");
  }
}
await client.dispose();
console.log(JSON.stringify({ cursors, connections }));
