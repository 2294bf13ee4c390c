const SAMPLING = "needs sampling, which 2026-07-28 deprecates and Ferrule does not offer";
const LOGGING = "needs protocol logging, which 2026-07-28 deprecates; Ferrule logs to stderr";
const ROOTS = "needs roots, which 2026-07-28 deprecates and Ferrule never takes from a remote caller";
const STATE = "needs a server that keeps a session, to ask a 2025 client over HTTP";

/** Required scenarios (or `scenario:check`) that Ferrule fails, with the reason. One that passes is an error too. */
export const exceptions = {
  "2025-11-25": {
    "logging-set-level": LOGGING,
    "tools-call-with-logging": LOGGING,
    "tools-call-sampling": SAMPLING,
    "tools-call-elicitation": STATE,
    "elicitation-sep1034-defaults": STATE,
    "elicitation-sep1330-enums": STATE,
  },
  "2026-07-28": {
    "server-stateless:sep-2575-server-rejects-undeclared-capability": SAMPLING,
    "server-stateless:sep-2575-missing-capability-http-400": SAMPLING,
    "input-required-result-basic-sampling": SAMPLING,
    "input-required-result-multiple-input-requests": SAMPLING,
    "input-required-result-capability-check": SAMPLING,
    "input-required-result-basic-list-roots": ROOTS,
  },
};

/** The scenarios that need no fixture, run against each real server. */
export const generalScenarios = {
  "2025-11-25": [
    "server-initialize",
    "ping",
    "tools-list",
    "resources-list",
    "prompts-list",
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
  ],
  "2026-07-28": [
    "tools-list",
    "resources-list",
    "prompts-list",
    "sep-2164-resource-not-found",
    "dns-rebinding-protection",
    "http-header-validation",
    "input-required-result-unsupported-methods",
  ],
};
