// A typed client: queries and mutations over HTTP, subscriptions over a WebSocket.
import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { print, type FormattedExecutionResult } from "graphql";
import { createClient } from "graphql-ws";
import WebSocket from "ws";

function dataOf<Data>({ data, errors }: FormattedExecutionResult<Data, unknown>): Data {
  if (errors || !data) throw new Error(errors?.[0]?.message);
  return data;
}

export function connect(server: string, token: string) {
  const url = `${server}/graphql`;
  const authorization = `Bearer ${token}`;
  const socket = createClient({
    url: url.replace(/^http/, "ws"),
    connectionParams: { authorization },
    webSocketImpl: WebSocket, // a browser has its own
  });

  return {
    async request<Data, Variables>(document: TypedDocumentNode<Data, Variables>, variables: Variables) {
      const response = await fetch(url, {
        method: "POST",
        headers: { authorization, "content-type": "application/json" },
        body: JSON.stringify({ query: print(document), variables }),
      });
      return dataOf<Data>(await response.json());
    },

    // After a reconnection graphql-ws sends `variables` again, so keep the cursor in it current.
    async *subscribe<Data, Variables extends Record<string, unknown>>(
      document: TypedDocumentNode<Data, Variables>,
      variables: Variables,
    ) {
      for await (const result of socket.iterate<Data>({ query: print(document), variables })) yield dataOf(result);
    },
  };
}
