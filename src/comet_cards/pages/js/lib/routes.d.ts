// Finds, among the routes that scripts/browser_types.py lists, the one with method M and path P.
// A route that answers with a file is listed under the method "download".
declare namespace Comet {
  /** "pads/X/news?revision=1" as ["pads", "X", "news"]. */
  type Steps<P> = P extends `${infer A}?${string}`
    ? Steps<A>
    : P extends `${infer A}/${infer B}`
      ? [A, ...Steps<B>]
      : [P];
  type At<M, P, R = Route> = R extends { method: M; path: infer S } ? (Steps<P> extends S ? R : never) : never;
  type Known<M, P> = [At<M, P>] extends [never] ? "a route" : P;
  type Takes<P, M = "POST"> = At<M, P> extends { takes: infer T } ? T : never;
  type Gives<M, P> = At<M, P> extends { gives: infer T } ? T : never;
}
