// The site's build copies each of these libraries from npm. A server's pages use none of them.
export * from "hpke";
