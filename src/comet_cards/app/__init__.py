"""Every use of the product as a plain call: `call(app, caller, ...)`. It knows no transport, and starts no thread."""
