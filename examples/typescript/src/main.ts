// Creates a deal, sends it an invented email, and watches the agents work.
import { connect } from "./client.js";
import { CreateDealDocument, IngestEmailDocument, ReadDealDocument, WatchRunsDocument } from "./generated.js";

const api = connect(process.argv[2] ?? "http://127.0.0.1:8000", process.env.DEALWRIGHT_TOKEN ?? "");
const buyer = { name: "Imke Varga", email: "imke@quarrylane.example" };

const { createDeal } = await api.request(CreateDealDocument, { name: "Quarry Lane (invented)", contacts: [buyer] });
if (!createDeal.deal) throw new Error(createDeal.userErrors[0].message);
const dealId = createDeal.deal.id;

const text = "Our biggest problem is that quotes take nine days to go out.";
const { ingestEvent } = await api.request(IngestEmailDocument, { dealId, from: buyer, text });
if (!ingestEvent.event) throw new Error(ingestEvent.userErrors[0].message);

const position = { dealId, after: ingestEvent.cursor };
for await (const { agentRuns: update } of api.subscribe(WatchRunsDocument, position)) {
  position.after = update.cursor;
  console.log(update.kind, update.agentName ?? "", update.message);
  if (update.kind === "RUN_FINISHED") break;
}

const { deal } = await api.request(ReadDealDocument, { id: dealId });
for (const { definition, signal, evidence } of deal?.fields ?? []) {
  if (evidence.length) console.log(`${definition.label} [${signal}]: "${evidence[0].quote}"`);
}
