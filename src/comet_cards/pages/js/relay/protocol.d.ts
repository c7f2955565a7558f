// What is sealed after the handshake. A conversation carries one socket, or one call and its reply.
declare namespace Relay {
  type Opening = { path: string; language: string; isSocket: boolean };
  type ToHost = ({ proof: string } & Opening) | { text: string } | { closed: number };
  type ToGuest =
    { text: string; hostName?: string; status?: number; headers?: Array<[string, string]> } | { closed: number };
}
