// Shows the viewer in Chromium through the Apps bridge, as a client would, and does as it is told.
// It talks to the test in lines of JSON: a step comes in, and what the viewer then shows goes out.
// In between, each tool call of the viewer goes out, and its result comes in.
const { buildSync } = require("esbuild");
const { chromium } = require("playwright-core");

const HOST = `
  import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
  window.open_viewer = async ({ html, input, result }) => {
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.sandbox = "allow-scripts";
    frame.style = "width: 100%; border: 0";
    const host = { name: "test", version: "1" };
    window.bridge = new AppBridge(null, host, { serverTools: {} }, { hostContext: { theme: "light" } });
    bridge.oncalltool = (call) => call_tool(call);
    bridge.onsizechange = ({ height }) => (frame.height = height);
    bridge.oninitialized = async () => {
      await bridge.sendToolInput({ arguments: input });
      await bridge.sendToolResult(result);
    };
    await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
    frame.srcdoc = html;
  };`;

const lines = require("readline").createInterface(process.stdin)[Symbol.asyncIterator]();
let exchanges = Promise.resolve();

function exchange(message) {
  exchanges = exchanges.then(async () => {
    console.log(JSON.stringify(message));
    const { done, value } = await lines.next();
    return done ? null : JSON.parse(value);
  });
  return exchanges;
}

async function main() {
  const browser = await chromium.launch({ executablePath: process.argv[2] });
  const page = await browser.newPage({ viewport: { width: 700, height: 1000 } });
  page.setDefaultTimeout(120_000);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.exposeFunction("call_tool", (call) => exchange({ call }));
  const stdin = { contents: HOST, resolveDir: process.env.NODE_PATH };
  await page.addScriptTag({ content: buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text });
  const body = page.frameLocator("iframe").locator("body");

  let shown = null;
  for (let step; (step = await exchange({ shown })); ) {
    if (step.open) await page.evaluate((given) => open_viewer(given), step.open);
    if (step.theme) await page.evaluate((theme) => bridge.setHostContext({ theme }), step.theme);
    if (step.click) await body.getByRole("button", { name: step.click }).click();
    if (step.key) await page.keyboard.press(step.key);
    await body.getByText(step.until).waitFor();
    await page.screenshot({ path: step.screenshot });
    shown = await body.evaluate((body) => ({
      text: body.innerText,
      images: [...body.querySelectorAll("img")].map((image) => image.naturalWidth),
      background: getComputedStyle(body).backgroundColor,
    }));
    shown.requests = requests;
  }
  await browser.close();
}

main();
