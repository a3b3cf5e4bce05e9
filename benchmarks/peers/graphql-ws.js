// The graphql-ws server on ws. One reader follows the change log for all subscribers and builds each update
// once. The library then executes and encodes it for each. It follows live only, with no replay.
import { EventEmitter, on } from "node:events";
import { buildSchema } from "graphql";
import { useServer } from "graphql-ws/use/ws";
import pg from "pg";
import { WebSocketServer } from "ws";
import { address, encodeCursor, signIn, statement } from "./store.js";

const schema = buildSchema(`
  enum Signal { RED YELLOW GREEN }
  enum RunUpdateKind { FIELD_WRITTEN }
  type Query { runCursor: String }
  type Subscription { agentRuns: RunUpdate! }
  type FieldChange { key: String!, text: String, signal: Signal }
  type RunUpdate {
    cursor: String!, at: String!, kind: RunUpdateKind!, message: String!
    runId: ID!, dealId: ID, agentName: String, change: FieldChange
  }
`);
const changes = statement(
  "changes",
  `SELECT c.position, to_char(c.at, 'YYYY-MM-DD"T"HH24:MI:SS.US"+00:00"') AS at, c.kind, c.message, c.run_id,
     c.deal_id, c.writer, c.after, d.seller_id
   FROM changes c JOIN deals d ON d.id = c.deal_id
   WHERE c.workspace_id = $1 AND c.position > $2 AND c.run_id IS NOT NULL ORDER BY c.position`,
);
const updates = new EventEmitter().setMaxListeners(0);
const positions = new Map();

async function catchUp(workspaceId) {
  if (!positions.has(workspaceId)) return;
  for (const row of await changes(workspaceId, positions.get(workspaceId))) {
    positions.set(workspaceId, row.position);
    const { key, text, signal } = JSON.parse(row.after)[1];
    const event = {
      agentRuns: {
        cursor: encodeCursor(row.position),
        at: row.at.replace(".000000", ""),
        kind: row.kind,
        message: row.message,
        runId: row.run_id,
        dealId: row.deal_id,
        agentName: JSON.parse(row.writer).agent_slug,
        change: { key, text, signal: signal?.toUpperCase() },
      },
    };
    updates.emit(workspaceId, event);
    updates.emit(row.seller_id, event);
  }
}

const listener = new pg.Client(address);
let reading = Promise.resolve();
listener.on("notification", ({ payload }) => {
  reading = reading.then(() => catchUp(JSON.parse(payload)[1].workspace_id));
});
await listener.connect();
await listener.query("LISTEN dealwright");

const field = schema.getSubscriptionType().getFields().agentRuns;
field.resolve = ([event]) => event.agentRuns;
field.subscribe = (_, __, { workspaceId, onlySeller, position }) => {
  if (!positions.has(workspaceId)) positions.set(workspaceId, position);
  return on(updates, onlySeller ?? workspaceId);
};

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () => console.log(server.address().port));
useServer(
  {
    schema,
    onConnect: async ({ connectionParams, extra }) => !!(extra.caller = await signIn(connectionParams?.authorization)),
    context: ({ extra }) => extra.caller,
  },
  server,
);
