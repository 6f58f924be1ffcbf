// Reads and proposes with an official TypeScript SDK client, and prints what came back.
const [sdk, url, customer_name] = process.argv.slice(2);

const { Client, StreamableHTTPClientTransport } =
	sdk === "1"
		? {
				...(await import("@modelcontextprotocol/sdk/client/index.js")),
				...(await import("@modelcontextprotocol/sdk/client/streamableHttp.js")),
		  }
		: await import("@modelcontextprotocol/client");

const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: "auto" } });
const headers = { Authorization: `Bearer ${process.env.ERP_WALL_KEY}` };
const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
await client.connect(transport);

const call = async (name, args) => JSON.parse((await client.callTool({ name, arguments: args })).content[0].text);
const steps = [{ op: "create", doctype: "Customer", values: { customer_name } }];
const outcome = {
	protocol: transport.protocolVersion,
	tools: (await client.listTools()).tools.map((tool) => tool.name),
	read: await call("get_document", { doctype: "Customer", name: "Acme Trading" }),
	refused: await call("get_document", { doctype: "User", name: "Administrator" }),
	proposed: await call("propose_write", { steps }),
};
await client.close();
console.log(JSON.stringify(outcome));
