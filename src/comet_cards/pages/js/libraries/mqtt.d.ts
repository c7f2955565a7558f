// The part of MQTT.js that Comet uses. Its own types would bring Node's globals into the pages.
export interface Client {
  connected: boolean;
  on(event: "connect" | "close" | "error", listener: () => void): void;
  on(event: "message", listener: (topic: string, payload: Uint8Array<ArrayBuffer>) => void): void;
  subscribe(topics: string[]): void;
  unsubscribe(topic: string): void;
  publish(topic: string, payload: Uint8Array): void;
  end(force: boolean): void;
}
declare const mqtt: { connect(url: string, options: Record<string, unknown>): Client };
export default mqtt;
