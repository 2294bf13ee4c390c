// Paths that are protected by default, matched with `/` separators and in any letter case.

const SECRET = new RegExp(
  `(?:^|/)(?:${[
    /\.env(?:\.(?!(?:.*\.)?(?:example|sample|template|dist|defaults)$)[^/]*)?$/,
    /(?:\.envrc|\.netrc|_netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|\.htpasswd|\.dev\.vars)$/,
    /id_(?:rsa|dsa|ecdsa|ed25519)(?![^/]*\.pub$)[^/]*$/,
    /[^/]*\.(?:pem|key|p12|pfx|ppk|jks|keystore|kdbx|tfstate)$/,
    /(?:\.git|\.ssh|\.gnupg|\.aws|\.azure|\.kube|\.config\/(?:gh|gcloud))(?:\/|$)/,
    /(?:\.docker\/config\.json|\.claude\/\.credentials\.json|\.codex\/auth\.json|\.claude\.json)$/,
  ]
    .map(({ source }) => source)
    .join("|")})`,
  "i",
);

const GRANTS_POWERS =
  /(?:^|\/)(?:(?:ferrule\.json|\.mcp\.json|\.claude\/settings[^/]*\.json|\.cursor\/mcp\.json|\.vscode\/(?:mcp|tasks)\.json)$|\.codex(?:\/|$))/i;

/** Credentials and `.git` internals: neither read nor changed. */
export function isSecretPath(path: string): boolean {
  return SECRET.test(path);
}

/** Files that decide what an agent may do: read, but not changed. */
export function grantsPowers(path: string): boolean {
  return GRANTS_POWERS.test(path);
}
