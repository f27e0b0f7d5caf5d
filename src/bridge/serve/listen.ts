import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, Refusal } from "../../domain/refusal";
import { newToken } from "./auth";
import { saveAddress, savedAddress, type Address } from "./saved-address";

/**
 * Listens where the vault was last served, so that open pages reconnect. Another port always gets another token, since
 * whatever has the old port may have been sent the old one.
 */
export async function listen(server: Server, vault: string, askedPort: number | undefined): Promise<Address> {
  const saved = savedAddress(vault);
  const listenOn = (port: number): Promise<unknown> => once(server.listen(port, "127.0.0.1"), "listening");
  const wanted = askedPort ?? saved?.port ?? 0;
  await listenOn(wanted).catch((error: unknown) => {
    if (askedPort !== undefined || !saved) {
      const cause = `Port ${wanted} can't be used (${messageOf(error)}). Pass another with --port, or leave it out.`;
      throw new Refusal("set-up", cause);
    }
    const reason = saved.isInUse ? `This vault is already served on port ${wanted}` : `Port ${wanted} is taken`;
    console.error(`${reason}, so the address below is a new one.`);
    return listenOn(0);
  });

  const { port } = server.address() as AddressInfo;
  const isSame = port === saved?.port;
  const address = { port, token: isSame ? saved.token : newToken() };
  try {
    if (isSame || !saved?.isInUse) saveAddress(vault, address);
  } catch (error) {
    console.error(`This address can't be kept for the next start: ${messageOf(error)}`);
  }
  return address;
}
