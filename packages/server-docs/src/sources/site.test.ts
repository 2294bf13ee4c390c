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
    else if (page?.type) response.writeHead(200, { "content-type": page.type }).end(page.body);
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

test("the content type decides, and nested lists and meta redirects are followed on the same origin", async () => {
  const other = await site({ "/x.md": "walrus elsewhere" });
  const refresh = (to) =>
    `<!doctype html><meta http-equiv="refresh" content="0; url=${to}"><p>Redirecting...</p>`;
  const { origin } = await site({
    "/llms.txt": "[A](a.html) [B](sub/llms.txt) [C](old) [D](away) [E](loop)\n```\n[no](code.md)\n```",
    "/a.html": { type: "text/markdown", body: "# A\n\n## Tusks\n\nUse `<div>`, walrus." },
    "/sub/llms.txt": "[F](f_(1).md) [up](/llms.txt)",
    "/sub/f_(1).md": "narwhal",
    "/old": refresh("/new.md"),
    "/new.md": "beluga",
    "/away": refresh(`${other.origin}/x.md`),
    "/loop": refresh("/loop"),
  });
  const { search, ids, list } = await open({ sources: [origin] });
  expect(await search("walrus")).toMatch(/^a.html#tusks \| A > Tusks\n> Use `<div>`, walrus/);
  expect([await ids("narwhal"), await ids("beluga"), await ids("redirecting")]).toEqual([
    ["sub/f_(1).md"],
    ["old.md"],
    [],
  ]);
  expect(await list()).toMatch(/^7 documents.*another origin.*redirects too often/s);
  expect(other.requests).toEqual([]);
});

test("a passage comes once, however many of a site's files hold it", async () => {
  const page = (title, word) => `# ${title}\n\n${`A ${word} lives on the ice. `.repeat(20)}\n\n`;
  const { origin, requests } = await site({
    "/llms.txt":
      "[S](llms-small.txt) [F](llms-full.txt) [A](a.md) [A1](a.md?id=tusks) [T](sets/t.txt) [E](https://example.org/a)",
    "/llms-full.txt": page("Walrus", "walrus") + page("Seal", "seal"),
    "/a.md": page("Walrus", "walrus"),
    "/a.md?id=tusks": page("Walrus", "walrus"),
    "/sets/t.txt": "<SYSTEM>A set</SYSTEM>\n\n# Whales\n\n## Song\n\nnarwhal",
  });
  const { search } = await open({ sources: [origin] });
  expect((await search("walrus")).match(/^\S+#.*/gm)).toEqual([
    "a.md#walrus | Walrus | also in llms-full.txt",
  ]);
  expect(await search("seal")).toMatch(/^llms-full.txt#seal \| Seal\n/);
  expect(await search("narwhal")).toMatch(/^sets\/t.txt#song .*to other sites \(https:\/\/example.org\)/s);
  expect(requests).not.toContain("/llms-small.txt");
});

test("a page that only scripts fill is named", async () => {
  const { origin } = await site({
    "/llms.txt": "[A](app) walrus",
    "/app": '<!doctype html><title>App</title><div id="root"></div><script src="a.js"></script>',
  });
  expect(await (await open({ sources: [origin] })).search("walrus")).toMatch(
    /Left out: .*app\.html.*only scripts make/,
  );
});
