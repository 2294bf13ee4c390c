// Paths that are protected by default, matched with `/` separators and in any letter case.

const anyOf = (...patterns: RegExp[]) =>
  new RegExp(`(?:^|/)(?:${patterns.map(({ source }) => source).join("|")})`);

const SECRET = anyOf(
  /\.env(?:[._-](?!(?:[^/]*\.)?(?:example|sample|template|dist|defaults|d\.ts)$)[^/]*|~)?$/,
  /(?!(?:example|sample|template)\.env$)[^/]+\.env$/,
  /\.envrc\.(?!(?:example|sample|template|dist)$)[^/]+$/,
  /(?:credentials(?:\.tfrc)?\.json|\.vault-token|\.my(?:login)?\.cnf|\.s3cfg|\.boto|\.terraformrc)$/,
  /(?:\.streamlit\/secrets\.toml|\.(?:cargo|gem)\/credentials(?:\.toml)?)$/,
  /(?:\.envrc|\.netrc|_netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|\.htpasswd|\.dev\.vars)$/,
  /id_(?:rsa|dsa|ecdsa|ed25519)(?![^/]*\.pub$)[^/]*$/,
  // Every Python environment holds the public `cacert.pem`.
  /(?!cacert\.pem$)[^/]*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfstate\.backup)$/,
  /(?:\.git|\.ssh|\.gnupg|\.aws|\.azure|\.kube|\.config\/(?:gh|gcloud))(?:\/|$)/,
  /(?:\.docker\/config\.json|\.claude\/\.credentials\.json|\.codex\/auth\.json|\.claude\.json)$/,
  /claude_desktop_config\.json$/,
  /(?:[^/]+\.kubeconfig|kubeconfig\.ya?ml)$/,
  /(?:\.gemini\/(?:oauth_creds|gemini-credentials|(?:mcp|a2a)-oauth-tokens)|share\/opencode\/(?:mcp-)?auth)\.json$/,
);

const GRANTS_POWERS = anyOf(
  /(?:ferrule\.json|\.mcp\.json|\.gitconfig|\.claude\.json|claude_desktop_config\.json)$/,
  /\.(?:claude|gemini)\/settings[^/]*\.json$/,
  /(?:\.cursor\/(?:mcp|hooks)|\.vscode\/(?:mcp|tasks))\.json$/,
  /\.codex(?:\/|$)/,
);

const RUNS_BY_ITSELF = anyOf(
  /\.claude\/(?:hooks|agents|commands|skills|plugins)(?:\/|$)/,
  /(?:\.cursor\/hooks|\.github\/hooks|\.agents\/skills|\.opencode|\.config\/opencode)(?:\/|$)/,
  /\.gemini\/(?:agents|commands|extensions|hooks|policies|skills|sandbox[^/]*|trusted[^/]*\.json)(?:\/|$)/,
  // The MCP servers and hooks of any other agent, such as `.roo/mcp.json`.
  /(?:\.[^/]+\/(?:settings\/|mcp\/)?(?:mcp(?:_config|_settings)?|hooks)\.json$|\.(?:kiro|clinerules)\/hooks(?:\/|$))/,
  /(?:\.nvim\.lua|\.exrc|\.dir-locals\.el)$/,
  /(?:\.husky|\.githooks|\.devcontainer|\.config\/git)(?:\/|$)/,
  /(?:\.vscode\/settings|\.zed\/(?:settings|tasks)|\.cursor\/(?:cli|cli-config|environment)|\.devcontainer)\.json$/,
  /(?:[^/]*\.code-workspace|(?:opencode|tui)\.jsonc?|\.pre-commit-config\.ya?ml|\.?lefthook(?:-local)?\.ya?ml)$/,
);

/** One spelling for all that some disk takes as the same name: macOS reads `ſ` as `s`, and skips joiners. */
export function foldCase(path: string): string {
  return (/[\u0080-\uffff]/.test(path) ? path.normalize("NFKC").replace(/\p{Cf}/gu, "") : path).toLowerCase();
}

/** Credentials and `.git` internals: neither read nor changed. */
export function isSecretPath(path: string): boolean {
  return SECRET.test(foldCase(path));
}

/** Files that git, an editor or an agent runs by itself: changed only once the person agrees. */
export function runsByItself(path: string): boolean {
  // A `HEAD` can turn its folder into a repository, whose config git then obeys.
  return RUNS_BY_ITSELF.test(foldCase(path)) || path.endsWith("/HEAD");
}

/** Files that decide what an agent may do: read, but not changed. */
export function grantsPowers(path: string): boolean {
  return GRANTS_POWERS.test(foldCase(path));
}
