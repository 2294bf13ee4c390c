// The pages at /connect/<server>. The link says nothing about who it is for: the browser signs in at the issuer,
// and the account is filed under whoever that is. Each step's state travels in a sealed cookie.
import type { IncomingMessage } from "node:http";
import * as oauth from "openid-client";
import { FerruleError, isFerruleError } from "../../errors/error.ts";
import type { Accounts } from "./accounts.ts";
import { accountPage, failurePage, PAGE_HEADERS } from "./pages.ts";
import { oauthFailure } from "./provider.ts";
import { sealer } from "./seal.ts";

type Visit = {
  /** The server's name. */
  name: string;
  state: string;
  verifier: string;
  /** Set once the issuer has said who this is. */
  person?: { id: string; name?: string | undefined };
};

export interface ConnectOptions {
  /** The address of `/connect`. */
  base: URL;
  secret: string;
  accounts: ReadonlyMap<string, Accounts>;
  issuer(): Promise<oauth.Configuration>;
  personOf(claims: Record<string, unknown>): Visit["person"];
  audit(caller: string, action: string, name: string): void;
}

const MAX_FORM_BYTES = 1000;

export function connectPages({ base, secret, accounts, issuer, personOf, audit }: ConnectOptions) {
  const visits = sealer<Visit>(secret, "visits");
  // The prefix stops another host in the same domain from setting this cookie in someone's browser.
  const [cookieName, secure] = base.protocol === "https:" ? ["__Host-ferrule", "; Secure"] : ["ferrule", ""];
  const signInCallback = `${base}/_signed-in`;

  const newVisit = (name: string, person?: Visit["person"]): Visit => ({
    name,
    person,
    state: oauth.randomState(),
    verifier: oauth.randomPKCECodeVerifier(),
  });

  async function redirect(location: URL | string, visit: Visit): Promise<Response> {
    const cookie = `${cookieName}=${await visits.seal(visit, base.href, "10m")}; Path=/; Max-Age=600; HttpOnly; SameSite=Lax${secure}`;
    return new Response(null, {
      status: 303,
      headers: { ...PAGE_HEADERS, location: String(location), "set-cookie": cookie },
    });
  }

  async function signIn(name: string): Promise<Response> {
    const visit = newVisit(name);
    const location = oauth.buildAuthorizationUrl(await issuer(), {
      redirect_uri: signInCallback,
      scope: "openid profile",
      state: visit.state,
      code_challenge: await oauth.calculatePKCECodeChallenge(visit.verifier),
      code_challenge_method: "S256",
    });
    return redirect(location, visit);
  }

  async function signedIn(query: string, { name, state, verifier }: Visit): Promise<Response> {
    const checks = { expectedState: state, pkceCodeVerifier: verifier, idTokenExpected: true };
    const tokens = await oauth
      .authorizationCodeGrant(await issuer(), new URL(signInCallback + query), checks)
      .catch((error) => Promise.reject(oauthFailure("The identity provider", error)));
    const person = personOf(tokens.claims() ?? {});
    if (!person)
      throw new FerruleError("denied", "The identity provider did not say who you are", "Start again");
    return redirect(`${base}/${name}`, newVisit(name, person));
  }

  async function submit(
    request: IncomingMessage,
    service: Accounts,
    visit: Visit,
    caller: string,
  ): Promise<Response> {
    if (!(Number(request.headers["content-length"]) <= MAX_FORM_BYTES)) throw expired();
    const form = new URLSearchParams(Buffer.concat(await request.toArray()).toString());
    if (form.get("token") !== visit.state) throw expired();
    const { name, provider, connectUrl } = service.options;
    const next = newVisit(name, visit.person);
    if (form.get("action") === "connect")
      return redirect(await provider.authorizeUrl(`${connectUrl}/callback`, next.state, next.verifier), next);
    await service.set(caller, undefined);
    audit(caller, "disconnect", name);
    return redirect(connectUrl, next);
  }

  async function route(
    request: IncomingMessage,
    name: string,
    step: string | undefined,
    visit: Visit | undefined,
  ) {
    const query = /\?.*/s.exec(request.url ?? "")?.[0] ?? "";
    if (name === "_signed-in" && visit) return signedIn(query, visit);
    const service = accounts.get(name);
    if (!service) throw expired();
    const { provider, connectUrl } = service.options;
    const isPage = step === undefined && request.method !== "POST";
    if (!visit?.person) return isPage ? signIn(name) : Promise.reject(expired());
    const { id, name: shown = id } = visit.person;
    if (isPage)
      return new Response(
        accountPage(provider.service.title, shown, await service.isConnected(id), visit.state),
        { headers: PAGE_HEADERS },
      );
    if (step === undefined) return submit(request, service, visit, id);
    if (step !== "callback" || visit.name !== name) throw expired();
    await service.set(
      id,
      await provider.exchange(new URL(`${connectUrl}/callback${query}`), visit.state, visit.verifier),
    );
    audit(id, "connect", name);
    return redirect(connectUrl, newVisit(name, visit.person));
  }

  /** Answers a request whose path is below `base`. */
  return async (request: IncomingMessage, path: string): Promise<Response> => {
    const [name = "", step] = path.slice(base.pathname.length + 1).split("/");
    const cookie = request.headers.cookie?.split(/; */).find((pair) => pair.startsWith(`${cookieName}=`));
    const visit = await visits.open(cookie?.slice(cookieName.length + 1) ?? "", base.href);
    return route(request, name, step, visit).catch((error: unknown) => {
      if (!isFerruleError(error)) throw error;
      const start = accounts.get(name) ?? accounts.get(visit?.name ?? "") ?? [...accounts.values()][0];
      const status = error.kind === "unavailable" ? 503 : 400;
      return new Response(failurePage(error.what, start?.options.connectUrl ?? ""), {
        status,
        headers: PAGE_HEADERS,
      });
    });
  };
}

function expired(): FerruleError {
  return new FerruleError("denied", "This page has expired, or was opened in another browser", "Start again");
}
