// The board and the overview. Leaves are plain properties, and a query that does not ask for the wide
// columns does not read them.
import { decodeCursor, encodeCursor, rowsOf, statement } from "./store.js";

export const typeDefs = `
  enum Signal { RED YELLOW GREEN }
  enum Side { BUYER SELLER UNKNOWN }
  enum FieldType { TEXT NUMBER CURRENCY DATE BOOLEAN SELECT MULTI_SELECT }
  enum TaskStatus { TODO DONE DELETED AGENT_DELETED }
  type Query { deal(id: ID!): Deal, deals(first: Int! = 50, after: String): DealConnection! }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type DealConnection { nodes: [Deal!]!, pageInfo: PageInfo! }
  type Deal {
    id: ID!, name: String!, fields(keys: [String!]): [DealField!]!
    recommendations: [Recommendation!]!, tasks(first: Int! = 50): TaskConnection!
  }
  type DealField {
    key: String!, text: String, signal: Signal, pinned: Boolean!, updatedAt: String
    definition: FieldDefinition!, evidence: [Evidence!]!
  }
  type FieldDefinition { key: String!, label: String!, type: FieldType!, linkedDocPath: String, owner: Agent! }
  type Agent { id: ID!, name: String! }
  type Evidence { quote: String!, occurredAt: String!, author: Person! }
  type Person { name: String, side: Side! }
  type Recommendation { id: ID!, description: String!, rationale: String!, sourceField: FieldDefinition }
  type TaskConnection { nodes: [Task!]! }
  type Task { id: ID!, description: String!, status: TaskStatus!, dueDate: String }
`;

const DEALS = "SELECT id, name, playbook_id FROM deals WHERE workspace_id = $1 AND ($2::text IS NULL OR seller_id = $2)";
const deal = statement("deal", `${DEALS} AND id = $3`);
const deals = statement("deals", `${DEALS} AND id > $3 ORDER BY id LIMIT $4`);

const VALUES = "FROM field_values WHERE workspace_id = $1 AND deal_id = ANY($2)";
const NARROW = "deal_id, key, text, upper(signal) AS signal";
const WIDE = `${NARROW}, pinned, updated_at AS "updatedAt", evidence`;
const values = [NARROW, WIDE].map((columns, wide) => ({
  all: statement(`values${wide}`, `SELECT ${columns} ${VALUES}`),
  some: statement(`someValues${wide}`, `SELECT ${columns} ${VALUES} AND key = ANY($3)`),
}));
const recommendations = statement(
  "recommendations",
  `SELECT deal_id, id, description, rationale, source_field FROM tasks
   WHERE workspace_id = $1 AND deal_id = ANY($2) AND status = 'RECOMMENDED' ORDER BY id`,
);
const tasks = statement(
  "tasks",
  `SELECT t.* FROM unnest($2::text[]) AS wanted(id), LATERAL (
     SELECT deal_id, id, description, status, due_date AS "dueDate" FROM tasks
     WHERE workspace_id = $1 AND deal_id = wanted.id AND status = 'TODO' AND NOT is_recommendation
     ORDER BY id LIMIT $3) t`,
);

const NARROW_FIELDS = new Set(["key", "text", "signal", "definition"]);
const isNarrow = (node, info) =>
  node.selectionSet.selections.every((each) =>
    each.kind === "Field" ? NARROW_FIELDS.has(each.name.value) : isNarrow(info.fragments[each.name?.value] ?? each, info),
  );

function dealField(definition, row = {}) {
  const { text, signal, pinned = false, updatedAt } = row;
  const evidence = row.evidence ? JSON.parse(row.evidence) : [];
  for (const item of evidence) item.occurredAt = item.occurred_at.replace("Z", "+00:00");
  return { key: definition.key, definition, text, signal, pinned, updatedAt, evidence };
}

export const resolvers = {
  Query: {
    deal: async (_, { id }, { caller }) => (await deal(caller.workspaceId, caller.onlySeller, id))[0],
    async deals(_, { first, after }, { caller }) {
      const rows = await deals(caller.workspaceId, caller.onlySeller, after ? decodeCursor(after) : "", first + 1);
      const nodes = rows.slice(0, first);
      const endCursor = nodes.length ? encodeCursor(nodes.at(-1).id) : null;
      return { nodes, pageInfo: { hasNextPage: rows.length > first, endCursor } };
    },
  },
  Deal: {
    async fields({ id, playbook_id }, { keys }, { caller }, info) {
      const rows = await rowsOf(caller, `fields ${info.path.key}`, id, (ids) => {
        const { all, some } = values[info.fieldNodes.every((node) => isNarrow(node, info)) ? 0 : 1];
        return keys ? some(caller.workspaceId, ids, keys) : all(caller.workspaceId, ids);
      });
      const stored = new Map();
      for (const row of rows) stored.set(row.key, row);
      const known = caller.config.playbooks.get(playbook_id);
      const wanted = keys ? keys.filter((key) => known.has(key)) : [...known.keys()];
      return wanted.map((key) => dealField(known.get(key), stored.get(key)));
    },
    async recommendations({ id, playbook_id }, _, { caller }) {
      const rows = await rowsOf(caller, "recommendations", id, (ids) => recommendations(caller.workspaceId, ids));
      return rows.map(({ id, description, rationale, source_field }) => ({
        id: id.replace("task_", "recommendation_"),
        description,
        rationale,
        sourceField: caller.config.playbooks.get(playbook_id).get(source_field),
      }));
    },
    tasks: async ({ id }, { first }, { caller }) => ({
      nodes: await rowsOf(caller, `tasks ${first}`, id, (ids) => tasks(caller.workspaceId, ids, first + 1)).then(
        (rows) => rows.slice(0, first),
      ),
    }),
  },
};
