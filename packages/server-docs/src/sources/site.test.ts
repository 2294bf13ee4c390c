import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { folder, open } from "../../test/world.js";

async function site(pages) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const page = pages[url];
    if (page?.location) response.writeHead(302, page).end();
    else
      response
        .writeHead(page ? 200 : 404, { "content-type": page?.startsWith("<") ? "text/html" : "text/plain" })
        .end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

test("a site's own pages are fetched once and cached, and no other origin is asked", async () => {
  const other = await site({ "/x.md": "walrus elsewhere" });
  const { origin, requests } = await site({
    "/llms.txt": `# Site\n- [A](a.md)\n- [B](/guide/)\n- [C](${other.origin}/x.md)\n- [D](moved.md)\n- [E](gone.md)`,
    "/a.md": "# A\nwalrus",
    "/guide/": "<html><h1>Guide</h1><p>narwhal</p></html>",
    "/moved.md": { location: `${other.origin}/x.md` },
  });
  const start = (env) => open({ sources: [`${origin}/llms.txt`] }, { env });
  const env = { XDG_CACHE_HOME: folder() };
  const { ids, list, read, resource } = await start(env);
  expect(await ids("walrus")).toEqual(["a.md"]);
  expect(await ids("narwhal")).toEqual(["guide/index.html"]);
  expect(await list()).toMatch(/another origin.*Left out: 1 link of/s);
  expect(await list()).toContain(`gone.md | skipped: ${origin}/gone.md answered 404`);
  expect((await resource("docs://documents/a.md")).text).toBe("# A\nwalrus");
  expect(await read(`${other.origin}/x.md`)).toMatch(/^not_found/);
  expect(await (await start(env)).ids("walrus")).toEqual(["a.md"]);
  expect([requests.length, other.requests.length]).toEqual([5, 0]);
});

test("an llms.txt that redirects to another host, or is a web page, is refused with the reason", async () => {
  const other = await site({ "/": "<html>Home</html>" });
  const { origin } = await site({
    "/llms.txt": { location: `${other.origin}/` },
    "/b/llms.txt": "<!doctype html>",
  });
  expect(await (await open({ sources: [origin] })).search("home")).toMatch(
    /^denied: .* redirects to another origin/,
  );
  expect(await (await open({ sources: [`${origin}/b`] })).list()).toContain("is a web page");
  expect(other.requests).toEqual([]);
});

test("two pages whose URLs come to one name are both kept", async () => {
  const { origin } = await site({ "/llms.txt": "[A](a.md) [B](a)", "/a.md": "walrus", "/a": "narwhal" });
  const { ids } = await open({ sources: [origin] });
  expect(await ids("walrus")).toEqual(["a.md"]);
  expect(await ids("narwhal")).toEqual([expect.stringMatching(/^a-\w{6}\.md$/)]);
});

test("an error does not show the key in a source's URL", async () => {
  const { origin } = await site({});
  const { list } = await open({ sources: [`${origin}/llms.txt?key=hunter2`] });
  expect(await list()).toBe(`not_found: ${origin}/llms.txt answered 404. Check the URL.`);
});
