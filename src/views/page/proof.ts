export const PROOF_PATH = "/proof";

/**
 * Shows that a server knows the token, without giving it away. The port is part of it, so that a server on another port
 * can't be asked for the answer.
 */
export async function proofOf(token: string, port: number, challenge: string): Promise<string> {
  const bytes = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey("raw", bytes(token), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes(`${port} ${challenge}`))).join();
}

/** Whether what listens at the page's address now is `serve`, and so may be sent the token. */
export async function isOwnServer(token: string): Promise<boolean> {
  const challenge = crypto.randomUUID();
  try {
    const response = await fetch(`${PROOF_PATH}?challenge=${challenge}`, { signal: AbortSignal.timeout(5_000) });
    return (await response.text()) === (await proofOf(token, Number(location.port), challenge));
  } catch {
    return false;
  }
}
