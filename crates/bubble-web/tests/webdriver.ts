// Just enough of W3C WebDriver for Firefox and WebKit, whose stock builds Playwright cannot drive.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 120_000;
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export const KEYS = { enter: "\uE007", left: "\uE012", right: "\uE014" };

export interface Driver {
  /** The driver's command line. `--port=N` is appended to it. */
  command: [program: string, ...args: string[]];
  capabilities: object;
}

/** The storage that Firefox is given, in kilobytes. */
const FIREFOX_QUOTA = 20_000;

export const DRIVERS: Record<string, Driver> = {
  Firefox: {
    command: ["geckodriver"],
    capabilities: {
      "moz:firefoxOptions": {
        binary: process.env.FIREFOX,
        args: ["-headless"],
        prefs: { "dom.quotaManager.temporaryStorage.fixedLimit": FIREFOX_QUOTA },
      },
    },
  },
  WebKit: {
    command: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"],
    capabilities: {
      "webkitgtk:browserOptions": { binary: process.env.MINIBROWSER, args: ["--automation"] },
    },
  },
};

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function request<Value>(method: string, url: string, body?: object): Promise<Value> {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  assert(response.ok, `${url}: ${value?.error}: ${value?.message}`);
  return value;
}

/** Tries `attempt` until it no longer throws. */
export async function eventually(attempt: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    try {
      return void (await attempt());
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function withBrowser(
  { command: [program, ...args], capabilities }: Driver,
  run: (session: Session) => Promise<void>,
): Promise<void> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // Start the driver in its own process group, so that the browser and its display stop with it.
  const driver = spawn(program, [...args, `--port=${port}`], { stdio: "ignore", detached: true });
  await once(driver, "spawn");
  try {
    await eventually(() => request("GET", `${url}/status`));
    const { sessionId } = await request<{ sessionId: string }>("POST", `${url}/session`, {
      capabilities: { alwaysMatch: capabilities },
    });
    const session = `${url}/session/${sessionId}`;
    await run(new Session(session)).finally(() => request("DELETE", session));
  } finally {
    if (driver.pid && driver.exitCode === null) process.kill(-driver.pid);
  }
}

export class Session {
  constructor(private readonly url: string) {}

  send<Value>(method: "GET" | "DELETE", path: string): Promise<Value> {
    return request(method, `${this.url}/${path}`);
  }

  post<Value>(path: string, body: object = {}): Promise<Value> {
    return request("POST", `${this.url}/${path}`, body);
  }

  /** `script` is a function's body. */
  run<Value>(script: string, ...args: unknown[]): Promise<Value> {
    return this.post("execute/sync", { script, args });
  }

  text(selector: string): Promise<string> {
    return this.run("return document.querySelector(arguments[0]).textContent", selector);
  }

  /** Waits for an element to be there, and for its text to match. */
  shows(selector: string, expected: RegExp): Promise<void> {
    return eventually(async () => assert.match(await this.text(selector), expected));
  }

  click(selector: string): Promise<void> {
    return eventually(async () => this.post(`element/${await this.find(selector)}/click`));
  }

  /** Types each character of `keys`. */
  async press(keys: string): Promise<void> {
    const actions = [...keys].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    await this.post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  private async find(value: string): Promise<string | undefined> {
    const query = { using: "css selector", value };
    return (await this.post<Record<string, string>>("element", query))[ELEMENT];
  }
}
