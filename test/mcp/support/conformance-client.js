// The conformance suite starts this for each scenario. It hands the scenario to the test, which has the server.
const [driver, url] = process.argv.slice(2)
const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT: context = '{}' } = process.env
const response = await fetch(driver, {
  method: 'POST',
  body: JSON.stringify({ url, scenario, context: JSON.parse(context) }),
})
console.error(await response.text())
process.exitCode = response.ok ? 0 : 1
