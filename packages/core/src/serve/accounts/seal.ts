import { hkdfSync } from "node:crypto";
import { EncryptJWT, type JWTPayload, jwtDecrypt } from "jose";

/** Encrypts values under a key that is for one purpose alone. A value opens only with the `audience` that it was sealed with. */
export function sealer<Value extends JWTPayload>(secret: string, purpose: string) {
  const key = new Uint8Array(hkdfSync("sha256", secret, "", `ferrule ${purpose}`, 32));
  return {
    seal(value: Value, audience: string, lifetime?: string): Promise<string> {
      const token = new EncryptJWT(value)
        .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
        .setAudience(audience);
      return (lifetime ? token.setExpirationTime(lifetime) : token).encrypt(key);
    },
    /** Nothing if it has expired, was changed or moved, or was sealed under another secret. */
    open: (sealed: string, audience: string): Promise<Value | undefined> =>
      jwtDecrypt<Value>(sealed, key, { audience }).then(
        ({ payload }) => payload,
        () => undefined,
      ),
  };
}
