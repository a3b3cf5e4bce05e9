const example = `# Press the play button and choose an operation.
# Not signed in to the console? Under Headers, put
# {"Authorization": "Bearer YOUR_TOKEN"}

query Deals {
  deals(first: 3) {
    nodes {
      name
      fields(keys: ["stage", "meddpicc_champion"]) {
        key
        text
        signal
        evidence { quote author { name } }
      }
      recommendations { description rationale }
    }
  }
}

# Start this, then add a note to any deal.
subscription Watch {
  agentRuns { kind agentName message }
}
`;

const fetcher = GraphiQL.createFetcher({
  url: "/graphql",
  subscriptionUrl: `${location.origin.replace("http", "ws")}/graphql`,
  enableIncrementalDelivery: false,
});

ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery: example, defaultEditorToolsVisibility: "headers" }),
);
