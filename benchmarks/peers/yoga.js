// GraphQL Yoga with dataloader. Its parser and validation caches are on by default.
import { createServer } from "node:http";
import { createGraphQLError, createSchema, createYoga } from "graphql-yoga";
import { resolvers, typeDefs } from "./reads.js";
import { signIn } from "./store.js";

const yoga = createYoga({
  schema: createSchema({ typeDefs, resolvers }),
  cors: false,
  graphiql: false,
  landingPage: false,
  async context({ req }) {
    const caller = await signIn(req.headers.authorization);
    if (!caller) throw createGraphQLError("Send a valid token.", { extensions: { http: { status: 401 } } });
    return { caller };
  },
});
const server = createServer({ keepAliveTimeout: 600_000 }, yoga).listen(0, "127.0.0.1", () =>
  console.log(server.address().port),
);
