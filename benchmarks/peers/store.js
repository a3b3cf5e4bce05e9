// What all the peers share: Dealwright's own tables, read with prepared statements, and the same token check.
// As in Dealwright, the configuration is kept in memory for as long as its version stands.
import { createHash } from "node:crypto";
import DataLoader from "dataloader";
import pg from "pg";

const { DATE, TIMESTAMPTZ, INT8 } = pg.types.builtins;
pg.types.setTypeParser(DATE, (text) => text);
pg.types.setTypeParser(TIMESTAMPTZ, (text) => `${text.replace(" ", "T")}:00`);
pg.types.setTypeParser(INT8, Number);

export const address = { connectionString: process.env.DATABASE_URL, options: "-c timezone=UTC" };
const pool = new pg.Pool({ ...address, max: 10, idleTimeoutMillis: 0 });

export function statement(name, text) {
  return async (...values) => (await pool.query({ name, text, values })).rows;
}

const token = statement(
  "token",
  `SELECT t.workspace_id, t.user_id, h.config_version, h.position FROM tokens t JOIN heads h USING (workspace_id)
   WHERE digest = $1 AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())`,
);
const configParts = [
  statement("workspace", "SELECT * FROM workspaces WHERE id = $1"),
  statement("users", "SELECT * FROM users WHERE workspace_id = $1"),
  statement(
    "definitions",
    "SELECT * FROM field_definitions WHERE workspace_id = $1 AND NOT archived ORDER BY display_order",
  ),
  statement("agents", "SELECT * FROM documents WHERE workspace_id = $1 AND path LIKE 'subagents/%'"),
];
const configs = new Map();

async function readConfig(workspaceId, version) {
  const [[workspace], users, definitions, documents] = await Promise.all(configParts.map((read) => read(workspaceId)));
  const agents = documents.map(({ content, playbook_id }) => {
    const setting = (key) => content.match(new RegExp(`^${key}: *"?(.*?)"?$`, "m"))?.[1];
    const [enabled, isDefault] = [setting("enabled") !== "false", setting("default_owner") === "true"];
    return { id: setting("agent_id"), name: setting("name"), playbook_id, enabled, isDefault };
  });
  const playbooks = new Map();
  for (const { playbook_id, key, label, type, linked_doc_path, assigned_owner_id } of definitions) {
    const owner =
      agents.find((agent) => agent.id === assigned_owner_id && agent.enabled) ??
      agents.find((agent) => agent.playbook_id === playbook_id && agent.isDefault);
    if (!playbooks.has(playbook_id)) playbooks.set(playbook_id, new Map());
    playbooks.get(playbook_id).set(key, { key, label, type: type.toUpperCase(), linkedDocPath: linked_doc_path, owner });
  }
  return { version, workspace, users: new Map(users.map((user) => [user.id, user])), playbooks };
}

/** The caller's context, or null. */
export async function signIn(authorization = "") {
  const [row] = await token(createHash("sha256").update(authorization.split(" ").at(-1)).digest("hex"));
  if (!row) return null;
  const { workspace_id: workspaceId, config_version: version, position } = row;
  if (configs.get(workspaceId)?.version !== version) configs.set(workspaceId, await readConfig(workspaceId, version));
  const config = configs.get(workspaceId);
  const user = config.users.get(row.user_id);
  const onlySeller = user.role === "MEMBER" && !config.workspace.members_read_all_deals ? user.id : null;
  return user.active ? { workspaceId, config, position, onlySeller, loaders: new Map() } : null;
}

/** A deal's rows, read for all the deals of a request at once. */
export function rowsOf(caller, name, dealId, read) {
  if (!caller.loaders.has(name)) {
    const load = async (ids) => {
      const byDeal = new Map(ids.map((id) => [id, []]));
      for (const row of await read(ids)) byDeal.get(row.deal_id).push(row);
      return ids.map((id) => byDeal.get(id));
    };
    caller.loaders.set(name, new DataLoader(load, { cache: false }));
  }
  return caller.loaders.get(name).load(dealId);
}

export const encodeCursor = (value) => Buffer.from(JSON.stringify([value])).toString("base64url");
export const decodeCursor = (cursor) => JSON.parse(Buffer.from(cursor, "base64url"))[0];
